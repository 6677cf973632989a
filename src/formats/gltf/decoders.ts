// The decoders are WebAssembly, and large. Each is loaded when a file first needs it.
import { refuseInput } from '../../core/diagnostics.ts';
import { DRACO, MESHOPT } from './unpacked.ts';

type Loader = () => Promise<unknown>;

function once(name: string, help: string, load: Loader): Loader {
  let loaded: Promise<unknown> | undefined;
  return () =>
    (loaded ??= load().catch((error: Error) => {
      loaded = undefined;
      refuseInput('gltf-decoder', `the ${name} decoder did not load: ${error.message}`, help);
    }));
}

let dracoWasm: (() => Promise<ArrayBuffer>) | undefined;

/** In a browser, says how to get the bytes of `draco3dgltf/draco_decoder_gltf.wasm`. Node finds them by itself. */
export function provideDracoWasm(load: () => Promise<ArrayBuffer>): void {
  dracoWasm = load;
}

const draco = once(
  'Draco',
  'in a browser, call `provideDracoWasm` first; or export the file uncompressed',
  async () => {
    const { default: library } = await import('draco3dgltf');
    return library.createDecoderModule(dracoWasm && { wasmBinary: await dracoWasm() });
  },
);

const meshopt = once('meshopt', 'allow WebAssembly, or export the file uncompressed', async () => {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
});

export async function decodersFor(extensions: string[]): Promise<Record<string, unknown>> {
  return {
    'draco3d.decoder': extensions.includes(DRACO) ? await draco() : undefined,
    'meshopt.decoder': extensions.includes(MESHOPT) ? await meshopt() : undefined,
  };
}
