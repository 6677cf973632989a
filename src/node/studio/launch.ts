// What lets a bookmark outlast a launch, though the token in it does not.
import { createHash } from 'node:crypto';

/** Below the ports that systems hand out by themselves, and above those that browsers refuse. */
const [FIRST_PORT, PORTS] = [20_000, 10_000];

/** A recipe's own port, the same at each launch. */
export const portFor = (path: string) =>
  FIRST_PORT + (createHash('sha256').update(path).digest().readUInt32BE() % PORTS);

/**
 * Answers an address without this launch's token, and holds no secret. The studio notes its address in the browser's
 * storage, which only pages of this same port can read, so the page can lead on to it with the level that was asked for.
 */
export const STALE_PAGE = `<!doctype html>
<html lang="en" style="color-scheme: light dark"><meta charset="utf-8"><title>Levelwright studio</title>
<body style="font: 16px/1.5 system-ui; max-width: 36em; margin: 20vh auto">
<h1>The studio was started again</h1>
<p>Open the address that <code>levelwright studio</code> printed, in this browser. This page then goes on to its level.</p>
<script>
async function follow() {
  const launch = localStorage.getItem('levelwright.launch');
  if (launch && (await fetch(launch + 'project.json')).ok) location.replace(launch + location.hash);
}
addEventListener('storage', follow);
follow();
</script></html>
`;
