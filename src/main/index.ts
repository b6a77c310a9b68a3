export type { ActorSpec, Script } from '../shared/actor-spec.ts';
export type { Limits } from '../shared/limits.ts';
export type { Scene } from './scene/scene-format.ts';
export { Actor } from './stage/actor.ts';
export type { ComponentDefinition } from './stage/components/definition.ts';
export type { Fault, StageEvents } from './stage/events.ts';
export type { CommandDefinition } from './stage/host-commands.ts';
export type { StageOptions } from './stage/options.ts';
export { Stage, type Stats } from './stage/stage.ts';
