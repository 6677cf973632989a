import { diagram } from 'levelwright/formats';
import { useEffect, useRef } from 'preact/hooks';
import { showsArt, theme } from '../state/ui.ts';
import { Camera, penFor } from './camera.ts';
import { drawLevel } from './level.ts';
import { drawMarks, type Mark } from './canvas.ts';
import { INKS, type Scene } from './scene.ts';

interface Props {
  scene?: Scene;
  marks(scene: Scene): Mark[];
  margin?: number;
}

/** A whole level, as large as its box. */
export function Thumbnail({ scene, marks, margin = 12 }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [ink, withArt] = [INKS[theme.value], showsArt.value];
  useEffect(() => {
    // An observer is also told of the size at the start.
    const observer = new ResizeObserver(() => {
      if (!canvas.current) return;
      const pen = penFor(canvas.current);
      if (!scene) return;
      const camera = new Camera();
      camera.aim(canvas.current, withArt ? scene : undefined);
      camera.fit({ min: [0, 0], max: scene.level.size }, margin);
      drawLevel(pen, camera, scene, ink, withArt);
      drawMarks(pen, marks(scene), camera.project, Math.min(7, diagram.iconRadius(camera.scale)));
    });
    observer.observe(canvas.current!);
    return () => observer.disconnect();
  }, [scene?.level, scene?.art, marks, ink, withArt]);
  return <canvas ref={canvas} class="thumbnail" aria-hidden="true" />;
}
