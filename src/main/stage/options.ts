import { defaultLimits, type Limits } from '../../shared/values/limits.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { check, checkKeys } from '../../shared/parameters.ts';
import { resolvePath } from '../../shared/paths.ts';
import { describe, isRecord } from '../../shared/values/values.ts';
import type { ComponentDefinition } from '../components/definition.ts';
import { checkModelOptions, modelOptionNames, type ModelOptions } from './model-options.ts';

export interface StageOptions extends ModelOptions {
  /** Seeds every actor's random stream. Default 1. */
  seed?: number;
  /** The most workers for each engine. By default up to 4, started only as a crowd needs them. */
  workers?: number;
  /** '5.3' is fengari: small, and with no WebAssembly. '5.4' is faster, with 64-bit integers. Default '5.3'. */
  lua?: '5.3' | '5.4';
  /**
   * 'quickjs' is a sandbox. 'native' is the worker's own engine: far faster, but no boundary and with no cap on memory,
   * so it is only for scripts that you trust. A scene cannot choose it. Default 'quickjs'.
   */
  js?: 'quickjs' | 'native';
  /** File name to text, for `require` and `import`. */
  modules?: Readonly<Record<string, string>>;
  /** Modules that run first, before any script of their language, in each set of globals. */
  init?: string | readonly string[];
  /** Components written on the host, by name. */
  components?: Readonly<Record<string, ComponentDefinition>>;
  /** The most commands that leave one actor's queue in a tick. Default 20. */
  commandCap?: number;
  /** The most milliseconds that a live frame spends on the queues. Default 4. */
  frameBudgetMs?: number;
  limits?: Partial<Limits>;
  /** Makes scripts report each line, for `stagecue/debug`. They run several times slower. Default false. */
  debug?: boolean;
  /** Records what scripts learn, so that a save resumes them where they were. Default false. */
  resumable?: boolean;
  /** A folder that serves the files of `stagecue/dist/workers`, for pages that forbid `blob:` workers. */
  workerUrl?: string | URL;
}

export interface CheckedOptions
  extends
    ModelOptions,
    Required<Pick<StageOptions, 'seed' | 'lua' | 'js' | 'debug' | 'resumable' | 'commandCap' | 'frameBudgetMs'>> {
  readonly modules: Record<string, string>;
  readonly init: readonly string[];
  readonly components: Readonly<Record<string, ComponentDefinition>>;
  readonly workers: number | undefined;
  readonly limits: Limits;
  readonly workerUrl: string | undefined;
}

export function checkOptions(options: StageOptions): CheckedOptions {
  checkKeys('Stage', options, [
    'seed',
    'workers',
    'lua',
    'js',
    'modules',
    'init',
    'components',
    'commandCap',
    'frameBudgetMs',
    'limits',
    'debug',
    'resumable',
    'workerUrl',
    ...modelOptionNames,
  ]);
  const {
    seed = 1,
    workers,
    lua = '5.3',
    js = 'quickjs',
    modules = {},
    commandCap = 20,
    frameBudgetMs = 4,
    limits = {},
    workerUrl,
  } = options;
  check('Stage', 'seed', 'number', seed);
  if (workers !== undefined) check('Stage', 'workers', 'count', workers);
  if (lua !== '5.3' && lua !== '5.4') throw new Mistake(`Stage: lua must be "5.3" or "5.4", got ${describe(lua)}`);
  if (js !== 'quickjs' && js !== 'native')
    throw new Mistake(`Stage: js must be "quickjs" or "native", got ${describe(js)}`);
  check('Stage', 'resumable', 'boolean', options.resumable ?? false);
  check('Stage', 'commandCap', 'count', commandCap);
  if (frameBudgetMs !== Infinity) check('Stage', 'frameBudgetMs', 'positive', frameBudgetMs);
  checkKeys('Stage: limits', limits, Object.keys(defaultLimits));
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) if (value !== Infinity) check('Stage', `limits.${name}`, 'amount', value);
  check('Stage', 'modules', 'record', modules);
  for (const [name, text] of Object.entries(modules)) check('Stage', `modules[${describe(name)}]`, 'string', text);
  if (workerUrl !== undefined && !(workerUrl instanceof URL)) check('Stage', 'workerUrl', 'string', workerUrl);
  const [init, components] = [[options.init ?? []].flat(), options.components ?? {}];
  check('Stage', 'init', 'strings', init);
  if (!isRecord(components)) throw new Mistake(`Stage: components must be a record, got ${describe(components)}`);
  return {
    ...checkModelOptions(options),
    init: init.map((file) => resolvePath('', file)),
    components: options.components ?? {},
    debug: !!options.debug,
    resumable: !!options.resumable,
    seed,
    workers,
    lua,
    js,
    commandCap,
    frameBudgetMs,
    modules: Object.fromEntries(Object.entries(modules).map(([name, text]) => [resolvePath('', name), text])),
    limits: { ...defaultLimits, ...Object.fromEntries(given) },
    workerUrl: workerUrl?.toString(),
  };
}
