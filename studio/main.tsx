import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './App.tsx';
import { keepDocumentsFresh, openGuess, saveAll } from './editor/documents.ts';
import { nameOf } from './panels/bars.tsx';
import { followAddress } from './state/address.ts';
import { keepFloorPainted } from './state/floors.ts';
import { isForTyping, isSaving, releaseClickedControls } from './state/keys.ts';
import { keepLevelFresh } from './state/level.ts';
import { keepPinsInForce } from './state/pins.ts';
import { loadProject, recipe } from './state/project.ts';
import { codeIn, openCode } from './state/request.ts';
import { theme } from './state/ui.ts';
import './style/base.css';
import './style/layout.css';
import './style/panels.css';
import './style/views.css';
import './style/flow.css';
import './style/code.css';

effect(() => void (document.documentElement.dataset.theme = theme.value));
effect(() => void (document.title = recipe.value ? `${nameOf(recipe.value)} · Levelwright` : 'Levelwright studio'));
addEventListener('keydown', (event) => {
  if (!isSaving(event)) return;
  event.preventDefault();
  saveAll();
});
addEventListener('paste', (event) => {
  const code = codeIn(event.clipboardData?.getData('text') ?? '');
  if (code === undefined || recipe.value === undefined) return;
  if (isForTyping(event) && (event.target as Element).id !== 'seed') return;
  event.preventDefault();
  openCode(code);
});
releaseClickedControls();

// The font is drawn on canvases too, which do not wait for it.
await Promise.all([loadProject(), document.fonts.load('500 11px Inter')]);
followAddress();
openGuess();
keepLevelFresh();
keepFloorPainted();
keepPinsInForce();
keepDocumentsFresh();
render(<App />, document.querySelector('#app')!);
