import type { Body, Variable } from './calling.ts';
import type { Commands } from './commands.ts';
import type { Driver } from './driver.ts';
import type { Modules } from './modules.ts';
import type { Port } from './port.ts';
import type { Access, Names, Realms } from './realms.ts';
import { show } from './show.ts';

/** The scripts of a realm whose top-level names an evaluated text sees. */
const MOST_SCOPES = 8;

/** Answers the host's questions. */
export class Queries {
  constructor(
    private readonly port: Port,
    private readonly driver: Driver,
    private readonly commands: Commands,
    private readonly modules: Modules,
    private readonly realms: Realms,
  ) {}

  addScope(names: string, access: Access): void {
    const realm = this.realms.current;
    realm.scopes = [...(realm.scopes ?? []).slice(1 - MOST_SCOPES), [names, access]];
  }

  /** Replies with the result of `body`. One that cannot cross is an error, or else is sent as text. */
  *answer(id: number, body: Body, asText: boolean): Body<void> {
    const reply = (ok: boolean, value: unknown): unknown => this.commands.give('$reply', 0, id, ok, value);
    try {
      const value = yield* body;
      try {
        reply(true, value);
      } catch (error) {
        if (!asText) throw error;
        reply(true, show(value));
      }
    } catch (error) {
      reply(false, show(error));
    }
  }

  /** Runs a text among a realm's globals and top-level names. The debugger gives a stopped call's variables too. */
  *evaluate(text: string, locals = new Map<string, Variable>()): Body {
    const { programs } = this.modules;
    const tops = this.realms.current.scopes?.map(([names]) => names) ?? [];
    const problem = this.port.evaluation(text, [...locals.keys(), ...tops].join(' '));
    if (problem !== undefined) throw new Error(problem);
    const program = programs.get(0)!;
    programs.delete(0);
    const body = program.call(locals.get('this')?.[0](), { globals: this.globalsWith(locals), exports: {} });
    return yield* this.driver.awaiting(yield* body);
  }

  private globalsWith(locals: Map<string, Variable>): Names {
    const { scopes = [] } = this.realms.current;
    const scopeOf = (name: string): Access | undefined =>
      scopes.findLast(([names]) => names.includes(` ${String(name)} `))?.[1];
    return new Proxy(this.realms.globals, {
      has: (own, name: string) => locals.has(name) || !!scopeOf(name) || name in own,
      get: (own, name: string) =>
        locals.has(name) ? locals.get(name)![0]() : scopeOf(name) ? scopeOf(name)!(name) : own[name],
      set(own, name: string, value) {
        const [local, scope] = [locals.get(name), scopeOf(name)];
        if (local && !local[1]) throw new Error(`${name} cannot be assigned, since this call has already gone on`);
        if (local) local[1]!(value);
        else if (scope) scope(name, true, value);
        else own[name] = value;
        return true;
      },
    });
  }
}
