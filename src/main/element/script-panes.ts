import { plainText } from '../../shared/paths.ts';
import type { Actor, Script } from '../index.ts';
import type { DraftPlace } from './draft-place.ts';
import { Draft } from './draft.ts';
import css from './script-pane.css?inline';
import { type PaneHost, ScriptPane } from './script-pane.ts';

export const paneStyles = css;

/** A player's editors. They stay, with their cursors and histories, for as long as the lesson is the same. */
export class ScriptPanes {
  private readonly panes = new Map<string, ScriptPane>();
  /** All that the present panes were made from. */
  private madeFrom = '';
  private hasMoved = false;
  /** Those of earlier lessons too, since where storage is denied they are the only copy. */
  private readonly drafts = new Map<string, Draft>();

  constructor(
    private readonly parent: HTMLElement,
    private readonly host: PaneHost,
  ) {}

  get first(): ScriptPane | undefined {
    return this.panes.values().next().value;
  }

  get edited(): boolean {
    return [...this.panes.values()].some(({ edited }) => edited);
  }

  /** Returns a pane for each script of each actor. Until `signal` aborts, they follow other tabs. */
  open(
    place: DraftPlace,
    scripts: ReadonlyMap<Actor, readonly Script[]>,
    baseName: string | undefined,
    signal: AbortSignal,
  ): Map<Actor, ScriptPane[]> {
    const actors = [...scripts.keys()];
    const wanted = actors.map((actor, position) => {
      const twin = actors.slice(0, position).filter(({ name }) => name === actor.name).length;
      return scripts.get(actor)!.map(({ language, source }, index) => ({
        id: JSON.stringify([actor.name, twin, index]),
        title: actor.name,
        language,
        fileName: `${baseName ?? actor.name}.${language}`,
        original: plainText(source),
      }));
    });
    const madeFrom = JSON.stringify([place.prefix, wanted]);
    if (madeFrom !== this.madeFrom) {
      const { parent, hasMoved, host } = this;
      this.close();
      for (const { id, original, ...about } of wanted.flat())
        this.panes.set(id, new ScriptPane(this.draft(place, id, original), { ...host, ...about, parent, hasMoved }));
      this.madeFrom = madeFrom;
    }
    // A page that was frozen or cached has missed the storage events.
    for (const event of ['storage', 'pageshow', 'focus'])
      addEventListener(event, () => this.panes.forEach((pane) => pane.catchUp()), { signal });
    return new Map(actors.map((actor, position) => [actor, wanted[position].map(({ id }) => this.panes.get(id)!)]));
  }

  restore(): void {
    for (const pane of this.panes.values()) pane.restore();
  }

  revealFault(): void {
    for (const pane of this.panes.values()) pane.revealFault();
  }

  /** For when the player has moved to another document. */
  remount(): void {
    this.hasMoved = true;
    for (const pane of this.panes.values()) pane.remount();
  }

  close(): void {
    for (const pane of this.panes.values()) pane.dispose();
    this.panes.clear();
    this.madeFrom = '';
  }

  private draft(place: DraftPlace, id: string, original: string): Draft {
    const draft = this.drafts.get(place.prefix + id) ?? new Draft(place, id, original);
    this.drafts.set(draft.key, draft);
    draft.original = original;
    draft.catchUp();
    return draft;
  }
}
