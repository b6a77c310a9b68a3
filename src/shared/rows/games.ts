/** The rows of the command table for characters: their ways, cut scenes and maps. */
// prettier-ignore
export const gameRows = {
  walkTo: { kind: 'wait', capability: 'walking', params: { goal: 'goal', y: 'number?' }, returns: 'boolean',
    doc: 'Walks round solids to x and y, a point or an actor. Returns false if there is no way.' },
  findPath: { kind: 'read', dear: true, params: { goal: 'goal', y: 'number?' }, returns: 'points?',
    doc: 'The corners and the end of the way that walkTo would take, each as { x, y }, or nothing.' },
  canSee: { kind: 'read', params: { actor: 'actor', range: 'amount?', degrees: 'amount?' }, returns: 'boolean',
    doc: 'Whether no solid hides an actor, and it is within the range and a cone of this width round the heading.' },
  levelSize: { kind: 'read', returns: 'size',
    doc: 'The size of the level in tiles, as { columns, rows }.' },
  takeOver: { kind: 'task', params: { actors: 'actors', fn: 'function' }, waits: true, returns: 'any',
    doc: "Suspends the actors' scripts and keys while a function directs them. Returns the function's result." },
  onCancel: { kind: 'task', params: { fn: 'function' }, returns: 'task',
    doc: 'Runs a function if the running task is cancelled.' },
  loadLevel: { kind: 'wait', capability: 'maps', params: { path: 'string', entrance: 'string?' },
    doc: 'Changes to another Tiled map. Actors whose `stays` is true are kept, and put at the object named `entrance`.' },
  $takeOver: { kind: 'wait', capability: 'cutScenes', params: { id: 'integer', actors: 'actors' } },
  $giveBack: { kind: 'instant', capability: 'cutScenes', params: { id: 'integer' } },
} as const;
