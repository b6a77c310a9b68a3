import type { Actor } from '../actors/actor.ts';
import type { BuiltInDefinition, Job } from './definition.ts';

const ports = (...names: string[]): { name: string }[] => names.map((name) => ({ name }));

const WayPoint: BuiltInDefinition = {
  properties: [
    { name: 'nextPoint', value: null },
    { name: 'doStayOnPoint', value: false },
  ],
  create: () => ({}),
};

const WayMover: BuiltInDefinition = {
  properties: [
    { name: 'moveSpeed', value: 100, range: [1e-6, 1e9] },
    { name: 'nextPoint', value: null },
    { name: 'doDeleteAfterMovement', value: false },
    { name: 'isMoving', value: false },
  ],
  inputs: ports('DoMove', 'Stop'),
  outputs: ports('EndMove'),
  create(self, starter) {
    const { actor, properties } = self;
    let job: Job | undefined;
    let stood = false;
    /** The waypoint that its job is taking it to. */
    let goal: Actor | null = null;
    const end = (arrived: boolean): void => {
      properties.isMoving = false;
      self.fire('EndMove');
      if (arrived && properties.doDeleteAfterMovement) actor.remove();
    };
    // A waypoint that has been removed reads as none, and the mover stops where it is.
    function go(): void {
      const point = properties.nextPoint as Actor | null;
      if (!point) return end(false);
      const [dx, dy] = [point.x - actor.x, point.y - actor.y];
      const seconds = Math.sqrt(dx * dx + dy * dy) / properties.moveSpeed;
      // A ring of waypoints all in one place must not spin for ever within a tick.
      const rests = stood && seconds < 1e-4;
      stood = seconds < 1e-4 && !rests;
      goal = rests ? null : point;
      job = rests
        ? starter.perform('$timer', [0], go)
        : starter.perform('moveTo', [point.x, point.y, seconds], () => arrive(point));
    }
    function arrive(point: Actor): void {
      if (point.removed) return end(false);
      const { nextPoint = null, doStayOnPoint = false } = point.component('WayPoint') ?? {};
      properties.nextPoint = nextPoint;
      if (nextPoint && !doStayOnPoint) go();
      else end(!doStayOnPoint);
    }
    return {
      load: (state) => void ([goal, stood] = [state.goal ?? null, !!state.stood]),
      start: () => properties.isMoving && go(),
      restored: () => void (job = starter.reclaim(() => (goal ? arrive(goal) : go()))),
      save: () => (properties.isMoving && (goal || stood) ? { goal, stood } : undefined),
      DoMove() {
        if (job?.left() || !properties.nextPoint) return;
        properties.isMoving = true;
        go();
      },
      Stop() {
        job?.cancel();
        properties.isMoving = false;
      },
    };
  },
};

const CollisionTrigger: BuiltInDefinition = {
  properties: [
    { name: 'enabled', value: true },
    { name: 'once', value: false },
    { name: 'tag', value: '' },
  ],
  inputs: ports('Enable', 'Disable'),
  outputs: ports('Collide'),
  create: (self) => ({
    collide(other) {
      const { enabled, once, tag } = self.properties;
      if (!enabled || other.component('WayPoint') || (tag && !other.tags.includes(tag))) return;
      if (once) self.properties.enabled = false;
      self.fire('Collide', other);
    },
    Enable: () => void (self.properties.enabled = true),
    Disable: () => void (self.properties.enabled = false),
  }),
};

const Timer: BuiltInDefinition = {
  properties: [
    { name: 'seconds', value: 1, range: [0.001, 1e9] },
    { name: 'repeats', value: false },
    { name: 'running', value: true },
  ],
  inputs: ports('Start', 'Stop'),
  outputs: ports('Tick'),
  create(self, starter) {
    const { properties } = self;
    let job: Job | undefined;
    let left: number | undefined;
    function run(seconds: number): void {
      job?.cancel();
      properties.running = true;
      job = starter.perform('$timer', [seconds], ring);
    }
    function ring(): void {
      if (properties.repeats) run(properties.seconds);
      else properties.running = false;
      self.fire('Tick');
    }
    return {
      load: (state) => void (left = state.left > 0 ? state.left : undefined),
      start: () => properties.running && run(left ?? properties.seconds),
      restored: () => void (job = starter.reclaim(ring)),
      save: () => (job?.left() ? { left: job.left() } : job || !left ? undefined : { left }),
      Start: () => run(properties.seconds),
      Stop() {
        job?.cancel();
        properties.running = false;
      },
    };
  },
};

const Relay: BuiltInDefinition = {
  properties: [{ name: 'enabled', value: true }],
  inputs: ports('Trigger', 'Enable', 'Disable'),
  outputs: ports('Triggered'),
  create: (self) => ({
    Trigger: (value: unknown) => void (self.properties.enabled && self.fire('Triggered', value)),
    Enable: () => void (self.properties.enabled = true),
    Disable: () => void (self.properties.enabled = false),
  }),
};

export const builtInComponents: Readonly<Record<string, BuiltInDefinition>> = {
  WayPoint,
  WayMover,
  CollisionTrigger,
  Timer,
  Relay,
};
