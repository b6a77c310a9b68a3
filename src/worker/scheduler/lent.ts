// What a worker lends to the journal's script, which is bundled apart and must use the very same classes and tables.
// The build turns that script's imports of this file into reads of the global `stagecueLent`.
export { handleFields } from '../../shared/actor-fields.ts';
export { builtIn } from '../../shared/commands.ts';
export { Branch, valueOf } from '../../shared/props/branch.ts';
export { BatchWriter, bufferFor } from '../../shared/protocol/batch.ts';
export { Mistake, nowhere, SourceError } from '../../shared/values/mistake.ts';
export { ActorList } from '../engines/engine.ts';
export { Wait } from '../engines/wait.ts';
export { Gate } from './gate.ts';
export { realmKeyOf, Scheduler } from './scheduler.ts';
