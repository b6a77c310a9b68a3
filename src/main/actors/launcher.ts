import { type Language, languageOf } from '../../shared/actor-spec.ts';
import { HIDDEN } from '../../shared/declaration.ts';
import { SourceError } from '../../shared/values/mistake.ts';
import { type EngineName, type Launch, News, Order } from '../../shared/protocol/messages.ts';
import { streamKey } from '../../shared/random.ts';
import type { Link } from '../workers/connection.ts';
import type { Pool } from '../workers/pool.ts';
import { type Role, Run, type Terms } from './actor-record.ts';
import type { SharedSource } from './sources.ts';

/** All of a stage's components share one realm for each language. */
const componentTerms: Terms = { realm: `${HIDDEN}components` };

/** When a run begins, and whether it must wait to be resumed. */
export interface Cue {
  readonly time: number;
  readonly tick: number;
  readonly held: boolean;
}

/** Finds a worker for a script, and compiles or starts it there. */
export class Launcher {
  /** The modules that run first in each realm of their language. */
  preludes: readonly string[] = [];
  closed = false;
  private lastRun = 0;
  private last: { source: SharedSource; terms: Terms; launch: Launch } | undefined;

  constructor(
    private readonly pool: Pool,
    private readonly lua: EngineName,
    private readonly onFault: Run['onFault'],
  ) {}

  /** `sources` are all of one language. */
  script(role: Role, sources: readonly SharedSource[], cue: Cue): Run {
    const source = sources[0];
    const { terms } = role;
    const link = this.seat(role, source.language);
    for (let i = 0; i < sources.length; i++) link.teach(sources[i]);
    // A crowd is spawned with one script, and then shares one Launch in the batch.
    const known =
      sources.length === 1 && this.last?.source === source && this.last.terms === terms ? this.last.launch : undefined;
    const launch = known ?? {
      ...terms,
      sources: sources.map(({ id }) => id),
      preludes: this.preludesOf(source.language),
    };
    if (!known && sources.length === 1) this.last = { source, terms, launch };
    return this.begin(role, link, source.language, launch, cue);
  }

  components(role: Role, language: Language, reloaded: boolean, cue: Cue): Run {
    const launch: Launch = {
      ...componentTerms,
      sources: [],
      preludes: this.preludesOf(language),
      components: reloaded ? 'reloaded' : 'fresh',
    };
    return this.begin(role, this.pool.seat(this.engineOf(language), componentTerms, []), language, launch, cue);
  }

  /** Resolves to why the source cannot run, if there is a reason. Without a role, any worker will do. */
  async compile(source: SharedSource, role?: Role, tries = 3): Promise<Error | undefined> {
    const engine = this.engineOf(source.language);
    const link = role ? this.seat(role, source.language) : this.pool.seat(engine, {}, this.pool.links);
    const problem = await link.compile(source);
    if (problem) return new SourceError(problem);
    if (this.closed) return new Error('the stage has been disposed');
    if (link.failure || link.state === 'live' || role?.slot === -1) return link.failure;
    // The worker was lost to some other script while this one waited.
    return tries
      ? this.compile(source, role, tries - 1)
      : new Error(`${source.name} could not be compiled: its worker keeps failing`);
  }

  private begin(role: Role, link: Link, language: Language, launch: Launch, { time, tick, held }: Cue): Run {
    const label = launch.components ? `${language} components` : language;
    const saved = role.streams?.get(label);
    role.streams?.delete(label);
    const key = saved?.[0] ?? streamKey(role.key, String(role.starts++));
    const draws = saved?.[1] ?? 0;
    const run = new Run(++this.lastRun, role, link, language, !!launch.components, key, draws, tick, this.onFault);
    link.population++;
    link.news.five(News.process, run.id, run.actorId, link.news.tag(launch), key).number(draws);
    run.order(Order.start).number(time).value(held);
    return run;
  }

  private engineOf(language: Language): EngineName {
    return language === 'lua' ? this.lua : 'js';
  }

  private preludesOf(language: Language): string[] {
    return this.preludes.filter((file) => languageOf(file) === language);
  }

  private seat(role: Role, language: Language): Link {
    const link = this.pool.seat(this.engineOf(language), role.terms, role.seats);
    if (!role.seats.length) role.seats = link.alone;
    else if (!role.seats.includes(link)) role.seats = [link, ...role.seats.filter(({ state }) => state !== 'closed')];
    return link;
  }
}
