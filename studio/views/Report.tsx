// A sweep's report, in a frame of its own, since it has a script.
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { theme } from '../state/ui.ts';

/** Runs in the frame. Each command that makes a seed becomes a button, and keys that the report has no use for go to the studio. */
function bridge(): void {
  const about = document.querySelector('#about')!;
  new MutationObserver(() => {
    for (const command of about.querySelectorAll('code')) {
      const seed = command.textContent.split(' ').at(-1);
      const button = Object.assign(document.createElement('button'), { textContent: `Open seed ${seed}` });
      button.style.margin = '6px 6px 0 0';
      button.onclick = () => parent.postMessage({ seed }, '*');
      command.replaceWith(button);
    }
  }).observe(about, { childList: true });
  addEventListener('message', ({ data }) => (document.documentElement.style.colorScheme = data.theme));
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
    const isInList = target instanceof HTMLSelectElement && key.length > 1;
    if (isInList || !/^(\S|ArrowLeft|ArrowRight)$/.test(key)) return;
    if (ctrlKey || metaKey ? key === 's' : !altKey) event.preventDefault();
    parent.postMessage({ pressed: { key, ctrlKey, metaKey, altKey, shiftKey } }, '*');
  });
}

export function Report({ page, isShown, onSeed }: { page: string; isShown: boolean; onSeed(seed: string): void }) {
  const frame = useRef<HTMLIFrameElement>(null);
  useLayoutEffect(() => {
    const onMessage = ({ source, data }: MessageEvent) => {
      if (source !== frame.current?.contentWindow) return;
      if (data.pressed) dispatchEvent(new KeyboardEvent('keydown', data.pressed));
      else onSeed(String(data.seed));
    };
    addEventListener('message', onMessage);
    return () => removeEventListener('message', onMessage);
  }, [onSeed]);
  // A hidden frame would keep the keys.
  useLayoutEffect(() => void (isShown || frame.current!.blur()), [isShown]);
  // The theme is sent to the frame, since a new frame would lose the reader's place and the keys.
  const sendTheme = () => frame.current?.contentWindow?.postMessage({ theme: theme.peek() }, '*');
  useEffect(sendTheme, [theme.value]);
  const srcdoc = useMemo(
    () => `${page}<style>:root { color-scheme: ${theme.peek()} }</style><script>(${bridge})()</script>`,
    [page],
  );
  return (
    <iframe
      ref={frame}
      class={isShown ? 'report' : 'report behind'}
      title="Sweep report"
      sandbox="allow-scripts"
      srcdoc={srcdoc}
      onLoad={sendTheme}
    />
  );
}
