// What the script pane shows of a picture or a sound, and what it offers for a sheet or a map.
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { resolvePath } from '../../../../shared/paths.ts';
import { getField } from '../../../../shared/values/values.ts';
import type { Scene } from '../../../index.ts';
import { freeName } from '../../document/file-edits.ts';
import { baseOf, isSound, stemOf } from '../../document/file-kinds.ts';
import { nameOf } from '../../document/project.ts';
import { add, boxFor, freeSpot, setSprite } from '../../model/actor-edits.ts';
import { setSetting } from '../../model/scene-settings.ts';
import { get, selectedIndex, useEditor } from '../../model/store.ts';
import { viewCentre } from '../canvas/stage-view.tsx';
import { sceneHints, sceneSchema } from '../controls/scene-hints.ts';
import { type Schema, Setting } from '../controls/schema-form.tsx';

type Sheet = Exclude<NonNullable<Scene['sprites']>[string], string>;
type Size = { width: number; height: number };

const sheetSchema = sceneSchema.properties!.sprites.additionalProperties as Schema;
/** The picture is enlarged by whole steps up to about this many pixels. */
const SHOWN_SIZE = 450;
const MOST_CELLS = 400;

/** Puts a new actor with this picture or sheet on the stage. */
export async function addActorWith(sprite: string, near = viewCentre()): Promise<void> {
  const box = await boxFor(sprite);
  add({ name: baseOf(stemOf(sprite)), sprite, ...box, ...freeSpot(near) });
}

function SpriteButtons({ sprite }: { sprite: string }): ReactNode {
  const [scene, index] = [useEditor((state) => state.scene), useEditor(selectedIndex)];
  return (
    <>
      <button onClick={() => void addActorWith(sprite)}>New actor with it</button>
      {index >= 0 && <button onClick={() => void setSprite(sprite)}>{`Give it to ${nameOf(scene, index)}`}</button>}
    </>
  );
}

function putSheet(name: string, sheet: unknown): void {
  const entries = Object.entries({ ...get().scene.sprites, [name]: sheet }).filter(([, each]) => each !== undefined);
  setSetting('sprites', entries.length ? Object.fromEntries(entries) : undefined);
}

/** The frames of the first sheet that is cut from the picture, numbered, as the stage has read them. */
function Frames({ name, size }: { name: string; size: Size }): ReactNode {
  const stage = useEditor((state) => state.stage);
  const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  return stage
    ?.sheetOf(name)
    ?.frames.slice(0, MOST_CELLS)
    .map(({ source: { x, y, width, height } }, i) => (
      <span
        key={i}
        className="frame"
        aria-hidden
        style={{
          left: percent(x, size.width),
          top: percent(y, size.height),
          width: percent(width, size.width),
          height: percent(height, size.height),
        }}
      >
        <b>{i}</b>
      </span>
    ));
}

function Picture({ path, url }: { path: string; url: string }): ReactNode {
  const sprites = useEditor((state) => state.scene.sprites);
  const [size, setSize] = useState<Size>();
  const sheets = Object.entries(sprites ?? {}).filter(
    (entry): entry is [string, Sheet] => typeof entry[1] === 'object' && resolvePath('', entry[1].image ?? '') === path,
  );
  const cut = ({ width, height }: Size): void => {
    const side = Math.min(width, height);
    const grid =
      width % side || height % side ? { columns: 1, rows: 1 } : { columns: width / side, rows: height / side };
    putSheet(freeName(baseOf(stemOf(path)), Object.keys(sprites ?? {})), { image: path, ...grid });
  };
  const zoom = size && Math.max(1, Math.floor(SHOWN_SIZE / Math.max(size.width, size.height, 1)));
  return (
    <>
      <div className="picture">
        <img
          src={url}
          alt={path}
          width={size && size.width * zoom!}
          onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
            setSize({ width: naturalWidth, height: naturalHeight })
          }
        />
        {size && sheets[0] && <Frames name={sheets[0][0]} size={size} />}
      </div>
      <p className="faint">{size && `${size.width} × ${size.height} pixels`}</p>
      <div className="bar controls">
        <SpriteButtons sprite={sheets[0]?.[0] ?? path} />
        {!sheets.length && (
          <button disabled={!size} onClick={() => cut(size!)}>
            Cut into frames
          </button>
        )}
      </div>
      <div className="fields">
        {sheets.map(([name, sheet]) => (
          <Setting
            key={name}
            schema={sheetSchema}
            hints={sceneHints}
            path="sprites.*"
            label={name}
            value={sheet}
            isEntry
            onChange={(next) => putSheet(name, next)}
          />
        ))}
      </div>
    </>
  );
}

function Sound({ path, url }: { path: string; url: string }): ReactNode {
  const sounds = useEditor((state) => state.scene.sounds);
  const name = Object.keys(sounds ?? {}).find((each) => resolvePath('', sounds![each]) === path);
  const audio = useRef<HTMLAudioElement>(null);
  useEffect(() => {
    const own = audio.current;
    return () => own?.pause();
  }, []);
  return (
    <>
      <audio ref={audio} controls src={url} aria-label={path} />
      <p>
        A script plays it with <code>{`playSound(${JSON.stringify(name ?? path)})`}</code>.
      </p>
    </>
  );
}

export function MediaView({ path }: { path: string }): ReactNode {
  const url = useEditor(({ scene }) => getField(scene.files, path))!;
  return (
    <div className="media scroll">
      {isSound(path) ? <Sound path={path} url={url} /> : <Picture path={path} url={url} />}
    </div>
  );
}

export function MapBar({ path }: { path: string }): ReactNode {
  const level = useEditor((state) => state.scene.level);
  const isLevel = resolvePath('', (typeof level === 'string' ? level : level?.file) ?? '') === path;
  return (
    <div className="bar sharing">
      <span className="grow">
        {isLevel
          ? "This map is the scene's level. It is edited in Tiled."
          : 'This is a Tiled map. Add its tilesets and pictures too.'}
      </span>
      {!isLevel && <button onClick={() => setSetting('level', path)}>Use as the level</button>}
    </div>
  );
}

export function AtlasBar({ path }: { path: string }): ReactNode {
  const sprites = useEditor((state) => state.scene.sprites);
  const [name] =
    Object.entries(sprites ?? {}).find(
      ([, sheet]) => resolvePath('', (typeof sheet === 'string' ? sheet : sheet.file) ?? '') === path,
    ) ?? [];
  return (
    name && (
      <div className="bar sharing">
        <span className="grow">{`This is the sheet "${name}".`}</span>
        <SpriteButtons sprite={name} />
      </div>
    )
  );
}
