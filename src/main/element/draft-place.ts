import { streamKey } from '../../shared/random.ts';

/** Where a player's drafts are stored. A script's own name follows each of these prefixes. */
export interface DraftPlace {
  readonly prefix: string;
  /** Where version 1 kept them, the likeliest first. */
  readonly oldPrefixes: readonly string[];
}

export const fingerprint = (text: string): number => streamKey(0, text);

/** A page's path, then its other spellings. The last is the same from any of them. */
function pathsOfPage(): string[] {
  const { pathname } = location;
  const folder = pathname.replace(/\/index\.html?$/, '/');
  return folder.endsWith('/') ? [pathname, `${folder}index.html`, `${folder}index.htm`, folder] : [pathname];
}

/** The scene, however its address is spelt. A blob's address is new on every visit, so it tells nothing. */
function sceneOf(player: Element): string {
  const src = player.getAttribute('src') ?? player.getAttribute('exercise');
  if (!src || !URL.canParse(src, player.baseURI)) return src ?? '';
  const { href, protocol } = new URL(src, player.baseURI);
  return protocol === 'blob:' ? protocol : href;
}

/** A lesson is a scene with an id or, for want of one, with the inline scripts. */
function lessonOf(player: Element): string {
  const inline = player.id ? '' : (player.textContent ?? '').trim().replace(/\s+/g, ' ');
  return JSON.stringify([player.id, fingerprint(sceneOf(player)), fingerprint(inline)]);
}

function oldNameOf(player: Element): string {
  const identity = (each: Element): string => each.getAttribute('src') ?? String(fingerprint(each.textContent ?? ''));
  return player.id || `${identity(player)}:${positionAmong(player, identity)}`;
}

/** How many players before this one have its identity. */
function positionAmong(player: Element, identity: (player: Element) => string): number {
  const players = [...(player.getRootNode() as ParentNode).querySelectorAll(player.localName)];
  const own = identity(player);
  return players.filter((other) => identity(other) === own).indexOf(player);
}

/**
 * One player's hold on a place for drafts. Players that show the same lesson are told apart by a
 * number. Each keeps its number while others come and go, and no two in a page hold the same one.
 */
export class DraftClaim {
  /** Every player's, since a query would miss those in other shadow trees. */
  private static readonly held = new Set<DraftClaim>();
  private lesson = '';
  private place: DraftPlace | undefined;

  constructor(private readonly player: Element) {}

  /** The place for the lesson that the player shows now. */
  take(): DraftPlace {
    const { player } = this;
    const paths = pathsOfPage();
    const lesson = `stagecue:draft:${paths.at(-1)}:${lessonOf(player)}`;
    const others = [...DraftClaim.held].filter((other) => other !== this && other.player.isConnected);
    const isFree = (prefix: string): boolean => !others.some(({ place }) => place?.prefix === prefix);
    if (!this.place || lesson !== this.lesson || !isFree(this.place.prefix)) {
      let prefix = `${lesson}:${positionAmong(player, lessonOf)}:`;
      for (let number = 0; !isFree(prefix); number++) prefix = `${lesson}:${number}:`;
      const oldName = oldNameOf(player);
      this.lesson = lesson;
      this.place = { prefix, oldPrefixes: [...new Set(paths)].map((path) => `stagecue:${path}:${oldName}:`) };
    }
    DraftClaim.held.add(this);
    return this.place;
  }

  release(): void {
    DraftClaim.held.delete(this);
  }
}
