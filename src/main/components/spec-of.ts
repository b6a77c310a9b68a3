import { fieldNames } from '../../shared/actor-fields.ts';
import type { ActorSpec } from '../../shared/actor-spec.ts';
import { memberKey } from '../../shared/declaration.ts';
import type { Fields } from '../../shared/values/values.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import { actorOf } from '../actors/actor.ts';
import type { Catalogue } from './catalogue.ts';
import { componentsOf } from './components.ts';

/** The options that would spawn an actor as this one is now. */
export function specOf(catalogue: Catalogue, record: ActorRecord): ActorSpec {
  const actor = actorOf(record);
  const properties = (component: string): Fields =>
    Object.fromEntries(
      catalogue
        .declaration(component)
        .properties.map((it) => [it.name, record.properties?.get(memberKey(component, it.name)) ?? null]),
    );
  return {
    name: record.name,
    ...Object.fromEntries(fieldNames.map((key) => [key, actor[key]])),
    ...record.scriptOptions,
    props: record.props?.value ?? {},
    script: record.scripts,
    components: Object.fromEntries(componentsOf(record).map((component) => [component, properties(component)])),
  };
}
