import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from 'react';
import type { KeyDetails } from '../../../../shared/keys.ts';
import type { Actor } from '../../../index.ts';
import { Renderer } from '../../../render/index.ts';
import { paintTile } from '../../document/scene-edits.ts';
import { activityOf } from '../../model/activity.ts';
import { deleteSelected, setOptions } from '../../model/actor-edits.ts';
import { actorAt, idOf } from '../../model/live-actors.ts';
import { act, session } from '../../model/session.ts';
import {
  edit,
  finishTyping,
  get,
  notify,
  select,
  selectedIndex,
  set,
  type Tool,
  useEditor,
} from '../../model/store.ts';
import { type Handle, handlesOfSelected } from './handles.ts';
import { drawOverlay, reachOf } from './overlay.ts';
import type { PointerInput } from '../../../../shared/pointer.ts';
import type { Input } from '../../../debug/index.ts';

type Point = { x: number; y: number };

const TOOLS: Record<Tool, [label: string, tile: number]> = {
  select: ['Select', 0],
  wall: ['Wall', 1],
  floor: ['Grass', 2],
  erase: ['Erase', 0],
};
/** In pixels of the screen. */
const HANDLE_REACH = 7;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** There is one stage view. Its camera outlives the renderers, which are made anew for each stage. */
let renderer: Renderer | undefined;
let brush: Point = { x: 0, y: 0 };

const tileSize = (): Point => ({ x: get().stage?.level?.tileWidth ?? 32, y: get().stage?.level?.tileHeight ?? 32 });
const tileAt = ({ x, y }: Point): Point => ({ x: Math.floor(x / tileSize().x), y: Math.floor(y / tileSize().y) });

/** The middle of the tile at the middle of the view. */
export function viewCentre(): Point {
  const { x, y } = tileAt(renderer?.camera ?? { x: 0, y: 0 });
  return { x: (x + 0.5) * tileSize().x, y: (y + 0.5) * tileSize().y };
}

function paint(gesture?: string): void {
  const { scene, tool } = get();
  if (typeof scene.level === 'string' || scene.level?.file)
    return set({ notice: 'This level is a Tiled map. Paint it in Tiled.' });
  edit((draft) => paintTile(draft.scene, brush.x, brush.y, TOOLS[tool][1]), gesture);
}

function zoomBy(factor: number, about: Point | undefined = renderer?.camera): void {
  if (!renderer || !about) return;
  const { camera } = renderer;
  const zoom = Math.min(8, Math.max(0.05, camera.zoom * factor));
  const keep = camera.zoom / zoom;
  Object.assign(camera, {
    fit: false,
    zoom,
    x: about.x + (camera.x - about.x) * keep,
    y: about.y + (camera.y - about.y) * keep,
  });
}

/** It snaps to half tiles, unless Shift is held. */
function snapped({ x, y }: Point, { shiftKey }: PointerEvent): Point {
  const snap = (n: number, size: number): number =>
    shiftKey ? Math.round(n) : (Math.round((n / size) * 2) * size) / 2;
  return { x: snap(x, tileSize().x), y: snap(y, tileSize().y) };
}

/** The point of the world under a place on the page, if that is on the stage. */
export const pointOnStage = (event: MouseEvent): Point | undefined =>
  (event.target as Element).matches('.stage > canvas') ? renderer?.toWorld(event) : undefined;

function handleAt(event: { clientX: number; clientY: number }): Handle | undefined {
  const { x, y } = renderer!.toWorld(event);
  const { zoom } = renderer!.camera;
  return handlesOfSelected(zoom).find((handle) => Math.hypot(handle.x - x, handle.y - y) * zoom <= HANDLE_REACH);
}

/** Starts a drag, and returns what each of its moves does. */
function grab(event: PointerEvent): (event: PointerEvent) => void {
  // What is drawn is the document as it was before any value that is still being typed.
  const drawn = get();
  const { stage, scene, tool } = drawn;
  finishTyping();
  const { camera } = renderer!;
  const start = renderer!.toWorld(event);
  const gesture = `drag ${event.timeStamp}`;
  // The view must hold still during a drag. It does so by itself while it frames a level, unless that grows or has an actor to follow.
  camera.fit &&= get().mode !== 'editing' || (tool === 'select' && !!stage?.level && !stage.controlled);
  if (tool !== 'select' && event.button === 0) {
    brush = tileAt(start);
    paint(gesture);
    return (moved) => {
      // A quick stroke skips tiles between two events.
      for (const goal = tileAt(renderer!.toWorld(moved)); brush.x !== goal.x || brush.y !== goal.y; paint(gesture)) {
        brush = { x: brush.x + Math.sign(goal.x - brush.x), y: brush.y + Math.sign(goal.y - brush.y) };
      }
    };
  }
  const hasMoved = ({ x, y }: Point): boolean => Math.hypot(x - start.x, y - start.y) * camera.zoom > 3;
  const handle = event.button === 0 && handleAt(event);
  if (handle) {
    let isMoving = false;
    return (moved) => {
      const now = renderer!.toWorld(moved);
      if ((isMoving ||= hasMoved(now))) handle.drag(snapped(now, moved), gesture);
    };
  }
  const isUnder = (actor: Actor): boolean =>
    Math.abs(actor.x - start.x) <= reachOf(actor)[0] && Math.abs(actor.y - start.y) <= reachOf(actor)[1];
  const under = event.button === 0 ? stage!.actors.filter(isUnder) : [];
  const hit =
    under.find((actor) => actor === actorAt(stage, scene, selectedIndex())) ??
    under.findLast((actor) => !actor.trigger) ??
    under.at(-1);
  const id = hit && idOf(stage!, drawn, hit);
  if (hit && id === undefined && !drawn.refreshing) {
    const file = hit.scripts.find(({ name }) => Object.hasOwn(scene.files ?? {}, name))?.name;
    const notice = `${hit.name} comes from the map or a script, so ${file ? 'only its script is' : 'it is not'} edited here.`;
    set({ notice, ...(file && { tab: file, reveal: undefined }) });
  }
  if (id !== undefined && id !== drawn.selected) select(id);
  if (!hit || id === undefined) {
    return (moved) => {
      const now = renderer!.toWorld(moved);
      Object.assign(camera, { fit: false, x: camera.x + start.x - now.x, y: camera.y + start.y - now.y });
    };
  }
  const [dx, dy] = [hit.x - start.x, hit.y - start.y];
  let isMoving = false;
  return (moved) => {
    const { x, y } = renderer!.toWorld(moved);
    if ((isMoving ||= hasMoved({ x, y }))) setOptions(snapped({ x: x + dx, y: y + dy }, moved), gesture);
  };
}

function onKeyDown(event: KeyboardEvent): void {
  const { mode, tool, scene } = get();
  const [dx, dy] = ARROWS[event.key] ?? [];
  const spec = scene.actors?.[selectedIndex()];
  if (mode !== 'editing' || !renderer) return;
  if (event.key === 'Delete') deleteSelected();
  if (event.key === ' ' && tool !== 'select') paint();
  if (dx === undefined) return;
  const { camera } = renderer;
  if (event.shiftKey || (tool === 'select' && !spec))
    Object.assign(camera, { fit: false, x: camera.x + dx * 32, y: camera.y + dy * 32 });
  else if (tool !== 'select') brush = { x: brush.x + dx, y: brush.y + dy };
  else
    setOptions({ x: (spec!.x ?? 0) + (dx * tileSize().x) / 2, y: (spec!.y ?? 0) + (dy * tileSize().y) / 2 }, 'nudge');
}

/** An input must not cut short a recording that is being looked back through, so it counts only at the end. */
function give(input: Input, isRelease: boolean): void {
  const { timeline } = session;
  if (get().mode === 'playing' || (isRelease && timeline?.position === timeline?.duration))
    timeline?.input(input).catch(notify);
}

/** While a scene that heeds the pointer plays, a press is its input, and neither selects nor drags. */
const pointerPlays = (): boolean =>
  get().mode === 'playing' && get().tool === 'select' && !!get().stage?.heeded.has('pointer');
let pointerIsDown = false;

const input = {
  keyDown: (key: string, details?: KeyDetails): void => give({ kind: 'keyDown', key, details }, false),
  keyUp: (key: string, details?: KeyDetails): void => give({ kind: 'keyUp', key, details }, true),
  pointer(pointer: PointerInput): void {
    const isRelease = pointer.kind === 'up';
    if (!(isRelease ? pointerIsDown : pointerPlays())) return;
    if (pointer.kind !== 'move') pointerIsDown = !isRelease;
    give({ kind: 'pointer', pointer }, isRelease);
  },
  answer: (actor: Actor, choice: number | string): void => void act(actor, { kind: 'answer', choice }),
};

export function StageView(): ReactNode {
  const [stage, tool] = [useEditor((state) => state.stage), useEditor((state) => state.tool)];
  const refreshing = useEditor((state) => state.refreshing);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef<(event: PointerEvent) => void>(undefined);
  useEffect(() => () => (renderer = undefined), []);
  useEffect(() => {
    if (!stage) return undefined;
    const element = canvas.current!;
    const own = new Renderer(element, stage, {
      input,
      pad: true,
      get sound() {
        return get().mode === 'playing' && get().seeking === undefined;
      },
      label: (actor) =>
        actor.label ?? (get().mode !== 'editing' && actor.sprite === 'helicopter' ? activityOf(actor) : undefined),
    });
    if (renderer && !renderer.camera.fit)
      Object.assign(own.camera, { fit: false, x: renderer.camera.x, y: renderer.camera.y, zoom: renderer.camera.zoom });
    renderer = own;
    let frame = 0;
    (function draw() {
      frame = requestAnimationFrame(draw);
      const { scene, tool: held } = get();
      const { x, y } = tileSize();
      own.draw();
      drawOverlay(
        element,
        own,
        stage,
        actorAt(stage, scene, selectedIndex()),
        handlesOfSelected(own.camera.zoom),
        held === 'select' ? undefined : [brush.x * x, brush.y * y, x, y],
      );
    })();
    const onWheel = (event: WheelEvent): void => (
      event.preventDefault(),
      zoomBy(Math.exp(-event.deltaY / 500), own.toWorld(event))
    );
    element.addEventListener('wheel', onWheel, { passive: false });
    return () => {
      cancelAnimationFrame(frame);
      own.dispose();
      element.removeEventListener('wheel', onWheel);
    };
  }, [stage]);
  return (
    <>
      <div className="bar">
        {Object.entries(TOOLS).map(([name, [label]]) => (
          <button key={name} aria-pressed={tool === name} onClick={() => set({ tool: name as Tool })}>
            {label}
          </button>
        ))}
        <span className="grow" />
        <button aria-label="Zoom out" onClick={() => zoomBy(0.8)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoomBy(1.25)}>
          +
        </button>
        <button onClick={() => renderer && (renderer.camera.fit = true)}>Fit</button>
      </div>
      <canvas
        ref={canvas}
        role="application"
        aria-busy={refreshing}
        tabIndex={0}
        aria-label="Stage. Arrows move the selected actor or the brush, Space paints, and Shift with an arrow pans. During play, keys and clicks go to the scripts."
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          drag.current = renderer && !(pointerPlays() && event.button === 0) ? grab(event) : undefined;
        }}
        onPointerMove={(event) => {
          if (drag.current || !renderer) return drag.current?.(event);
          brush = tileAt(renderer.toWorld(event));
          event.currentTarget.style.cursor = handleAt(event)?.cursor ?? '';
        }}
        onDoubleClick={(event) => renderer && handleAt(event)?.remove?.()}
        onLostPointerCapture={() => (drag.current = undefined)}
      />
    </>
  );
}
