import { Logger, PlatformIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';

/** glTF Transform with no way out to a disk or a network. It reads one file's bytes, and notes what else they name. */
export class SealedIO extends PlatformIO {
  /** URIs as the file has them. Each has been given no bytes. */
  readonly wanted = new Set<string>();
  private bytes?: Uint8Array;

  constructor(bytes?: Uint8Array) {
    super();
    // The library lays 32-bit views over the bytes.
    this.bytes = bytes && bytes.byteOffset % 4 ? new Uint8Array(bytes) : bytes;
    this.setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    if (uri === '') return this.bytes!;
    this.wanted.add(uri);
    return new Uint8Array();
  }

  protected resolve = (_base: string, uri: string) => uri;
  protected dirname = () => '';
}
