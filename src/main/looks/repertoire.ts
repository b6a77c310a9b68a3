import type { Animation, Sheet } from '../../shared/sheet.ts';

/** In the order of headings. */
const SIDES = ['right', 'down', 'left', 'up'];
const SIDE_WORDS: Readonly<Record<string, string>> = {
  east: 'right',
  south: 'down',
  front: 'down',
  west: 'left',
  north: 'up',
  back: 'up',
};

export interface Choice {
  readonly name: string;
  readonly animation: Animation;
  /** Whether it was drawn for one direction, and whether that is the opposite of the one wanted. */
  readonly hasSide: boolean;
  readonly mirrored: boolean;
}

/** Splits "walkLeft", "Walk_West" and "left-walk" alike, into "walk" and "left". */
function parse(name: string): [stem: string, side: string] {
  // A Mac's file names, which a packer gives its frames, spell an accent as a character of its own.
  const words = name
    .normalize()
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/[\s_\-/.]+/);
  const sides = words.map((word) => (Object.hasOwn(SIDE_WORDS, word) ? SIDE_WORDS[word] : word));
  const at = sides.findLastIndex((word) => SIDES.includes(word));
  return at < 0 ? [words.join(' '), ''] : [words.toSpliced(at, 1).join(' '), sides[at]];
}

/** Finds a sheet's animations by name and heading. */
export class Repertoire {
  private readonly byStem = new Map<string, Map<string, string>>();
  /** The stems of the animations that play by themselves, if it has them. */
  readonly walk: string | undefined;
  readonly idle: string | undefined;

  constructor(readonly sheet: Sheet) {
    for (const name of sheet.animations.keys()) {
      const [stem, side] = parse(name);
      this.byStem.set(stem, (this.byStem.get(stem) ?? new Map<string, string>()).set(side, name));
    }
    // An export often puts the character's name first. That is passed over, unless the sheet holds several.
    const only = (word: string): string | undefined => {
      const stems = [...this.byStem.keys()].filter((stem) => stem.endsWith(` ${word}`));
      return this.byStem.has(word) ? word : stems.length === 1 ? stems[0] : undefined;
    };
    this.walk = only('walk') ?? only('walking') ?? only('run');
    this.idle = only('idle') ?? only('stand');
  }

  /** The animation of exactly this name, or else the one of its directions that is nearest to the heading. */
  choose(name: string | undefined, heading: number): Choice | undefined {
    if (name === undefined) return undefined;
    const sides = this.byStem.get(name) ?? this.byStem.get(parse(name)[0]);
    const isStem = this.byStem.has(name) || !parse(name)[1];
    if (!isStem) return this.choice(this.sheet.animations.has(name) ? name : sides?.get(parse(name)[1]), true);
    if (!sides) return undefined;
    // On a diagonal a character shows its side.
    const upright = Math.abs((heading % 180) - 90) < 45;
    const [level, opposite] = heading > 90 && heading < 270 ? ['left', 'right'] : ['right', 'left'];
    const wanted = upright ? [heading < 180 ? 'down' : 'up', '', level, opposite] : [level, opposite, ''];
    const side = [...wanted, ...SIDES].find((each) => sides.has(each))!;
    if (side === '' && this.sheet.animations.has(name)) return this.choice(name, false);
    return this.choice(sides.get(side), side !== '', side === opposite);
  }

  private choice(name: string | undefined, hasSide: boolean, mirrored = false): Choice | undefined {
    return name === undefined ? undefined : { name, animation: this.sheet.animations.get(name)!, hasSide, mirrored };
  }
}
