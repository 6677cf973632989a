import fontUrl from '@fontsource/inter/files/inter-latin-500-normal.woff2?url';
import rendererUrl from '@resvg/resvg-wasm/index_bg.wasm?url';
import dracoUrl from 'draco3dgltf/draco_decoder_gltf.wasm?url';
import type { Bundle } from 'levelwright';
import { provideDracoWasm, provideResources } from 'levelwright/formats';
import { filesOf } from './files.ts';
import type { Answer, Order } from './lane.ts';
import { faultsOf } from './make.ts';
import { type Context, TASKS } from './tasks.ts';

const bytesAt = async (url: string) => (await fetch(url)).arrayBuffer();
provideResources(async (name) => new Uint8Array(await bytesAt({ renderer: rendererUrl, font: fontUrl }[name])));
provideDracoWasm(() => bytesAt(dracoUrl));

const answer = (message: Answer) => postMessage(message);

let held: Bundle;
let control = new AbortController();

onmessage = async ({ data: order }: MessageEvent<Order>) => {
  if (order === 'abort') return control.abort();
  const { signal } = (control = new AbortController());
  const context: Context<unknown> = {
    bundle: (held = order.bundle ?? held),
    source: order.source,
    files: filesOf(order.source),
    signal,
    tell: (news) => answer({ news }),
    async pause(milliseconds) {
      await new Promise((resume) => setTimeout(resume, milliseconds));
      signal.throwIfAborted();
    },
  };
  try {
    answer({ result: await TASKS[order.name](order.input as never, context) });
  } catch (error) {
    answer({ faults: faultsOf(error) });
  }
};
