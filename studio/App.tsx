import { useEffect, useErrorBoundary } from 'preact/hooks';
import { Editor } from './editor/Editor.tsx';
import { redoEdit, undoEdit } from './editor/documents.ts';
import { Unsaved } from './editor/Unsaved.tsx';
import { openExport, StatusBar, togglePlay, TopBar } from './panels/bars.tsx';
import { IconButton, lazily, Prose, Working } from './panels/controls.tsx';
import { ExportDialog, KeysDialog } from './panels/dialogs.tsx';
import { Gallery } from './panels/Gallery.tsx';
import { Failure, Mismatch } from './panels/Problem.tsx';
import { Look, Sidebar } from './panels/Sidebar.tsx';
import { isPlayedIn3d } from './play/bodies.ts';
import { usePlayKeys } from './play/session.ts';
import { floorScene } from './state/floors.ts';
import { useKeys } from './state/keys.ts';
import { faults, isBusy, outcome, plan, scene, soundScene, subject } from './state/level.ts';
import { recipe } from './state/project.ts';
import { goToSeed, randomSeed, stepSeed } from './state/request.ts';
import {
  dialog,
  isEditing,
  isPlaying,
  notice,
  showsArt,
  showsLevel,
  showView,
  toggleTheme,
  type View,
  view,
  VIEWS,
  wantsPlay,
} from './state/ui.ts';
import { MapView } from './views/MapView.tsx';
import { PiecesView } from './views/PiecesView.tsx';
import { PlayView } from './views/PlayView.tsx';
import { ReplayView } from './views/ReplayView.tsx';
import { SeedsView } from './views/SeedsView.tsx';
import { KeptReport, SweepView } from './views/SweepView.tsx';
import { TheatreView } from './views/TheatreView.tsx';

const SpaceView = lazily(() => import('./views/SpaceView.tsx'));
const FlowView = lazily(() => import('./flow/FlowView.tsx'));
const NOTICE_MS = 9000;

function LevelView() {
  const shown = floorScene.value;
  if (!shown) return faults.value.length ? null : <Working text="Making the level" />;
  const isLive = isPlaying.value && soundScene.value !== undefined;
  return (
    <>
      {(view.value === 'space' || (isLive && isPlayedIn3d(shown))) && !outcome.value?.faults ? (
        <SpaceView scene={shown} isLive={isLive} />
      ) : isLive ? (
        <PlayView scene={shown} />
      ) : (
        <MapView scene={shown} />
      )}

      {!isLive && view.value === 'map' && shown.art && !shown.level.terrain && <Look />}
    </>
  );
}

function CurrentView() {
  // A fault in one view must not take the editor, and what was typed there, with it.
  const [error, reset] = useErrorBoundary((thrown) => console.error(thrown));
  useEffect(() => void (error && reset()), [view.value, floorScene.value]);
  if (error)
    return (
      <Working
        text=""
        faults={[{ kind: 'invalid', code: 'internal', message: `This view failed: ${error.message}` }]}
      />
    );
  if (showsLevel.value) return <LevelView />;
  if (view.value === 'flow') return <FlowView />;
  if (!subject.value) return faults.value.length ? null : <Working text="Reading the recipe" />;
  if (view.value === 'seeds') return <SeedsView {...subject.value} />;
  if (view.value === 'replay') return <ReplayView subject={subject.value} />;
  if (view.value === 'sweep') return <SweepView {...subject.value} />;
  return view.value === 'theatre' ? <TheatreView plan={plan.value!} /> : <PiecesView plan={plan.value!} />;
}

function Notice() {
  useEffect(() => {
    const timer = setTimeout(() => (notice.value = undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice.value]);
  if (!notice.value) return null;
  return (
    <div class="notice" role="status">
      <p>
        <Prose text={notice.value} />
      </p>
      <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = undefined)} />
    </div>
  );
}

function Studio() {
  usePlayKeys();
  useKeys({
    ...Object.fromEntries(Object.keys(VIEWS).map((id, index) => [index + 1, () => showView(id as View)])),
    ArrowLeft: () => stepSeed(-1),
    ArrowRight: () => stepSeed(1),
    r: () => goToSeed(randomSeed()),
    e: () => (isEditing.value = !isEditing.value),
    v: () => (showsArt.value = !showsArt.value),
    p: togglePlay,
    x: openExport,
    t: toggleTheme,
    '?': () => (dialog.value = 'keys'),
    'Ctrl+z': undoEdit,
    'Ctrl+Shift+z': redoEdit,
    'Ctrl+y': redoEdit,
  });
  useEffect(() => {
    if (!wantsPlay.value || !soundScene.value || isBusy.value) return;
    wantsPlay.value = false;
    togglePlay();
  }, [wantsPlay.value, soundScene.value, isBusy.value]);
  return (
    <div class="studio">
      <TopBar />
      {isEditing.value && <Editor />}
      <main class="stage">
        <Unsaved />
        <Mismatch />
        <div class="view">
          <CurrentView />
          <KeptReport />
        </div>
        <Failure />
        <Notice />
      </main>
      {!isPlaying.value && <Sidebar />}
      <StatusBar />
      {dialog.value === 'export' && scene.value && <ExportDialog scene={scene.value} />}
      {dialog.value === 'keys' && <KeysDialog />}
    </div>
  );
}

export const App = () => (recipe.value === undefined ? <Gallery /> : <Studio key={recipe.value} />);
