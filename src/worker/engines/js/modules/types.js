// Types that games often need. Each is called with or without `new`, and can be extended through GetMeta.

/** @typedef {Record<string, any>} Instance Its fields and methods are open, since scripts add their own. */
/** @typedef {Record<string, (this: Instance, ...args: any[]) => unknown>} Methods */
/** @typedef {(made: Instance, args: unknown[]) => Instance} Init */
/** @typedef {(...args: unknown[]) => Instance} Type */

/** @type {(name: string, init: Init, methods: Methods) => Type} */
function define(name, init, methods) {
  const prototype = Object.assign(GetMeta(name), methods);
  /** @type {Type} */
  function make(...args) {
    return init(Object.create(prototype), args);
  }
  return Object.assign(make, { prototype });
}

/** @type {(name: string, fields: string[], defaults: number[], more: Methods) => Type} */
function numeric(name, fields, defaults, more) {
  /** @type {Init} */
  const init = (made, args) => {
    fields.forEach((field, i) => {
      made[field] = args[i] ?? defaults[i] ?? 0;
      if (typeof made[field] !== 'number')
        throw new TypeError(`${name}: ${field} must be a number, got ${typeof made[field]}`);
    });
    return made;
  };
  /** @type {(apply: (a: number, b: number) => number) => Methods[string]} */
  const operator = (apply) =>
    function (other) {
      return type(...fields.map((field) => apply(this[field], typeof other === 'number' ? other : other[field])));
    };
  const type = define(name, init, {
    add: operator((a, b) => a + b),
    sub: operator((a, b) => a - b),
    mul: operator((a, b) => a * b),
    div: operator((a, b) => a / b),
    equals(other) {
      return other instanceof type && fields.every((field) => this[field] === Reflect.get(other, field));
    },
    lerp(other, t) {
      return this.add(this.sub(other).mul(-t));
    },
    toString() {
      return `${name}(${fields.map((field) => this[field]).join(', ')})`;
    },
    ...more,
  });
  return type;
}

/** @type {Methods} */
const vector = {
  dot(other) {
    return this.x * other.x + this.y * other.y + (this.z ?? 0) * (other.z ?? 0);
  },
  length() {
    return Math.sqrt(this.dot(this));
  },
  distance(other) {
    return this.sub(other).length();
  },
  normalized() {
    return this.div(this.length() || 1);
  },
};

export const Vec2 = numeric('Vec2', ['x', 'y'], [], vector);
export const Vec3 = numeric('Vec3', ['x', 'y', 'z'], [], {
  ...vector,
  cross({ x, y, z }) {
    return Vec3(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  },
});
export const Color = numeric('Color', ['r', 'g', 'b', 'a'], [0, 0, 0, 1], {
  css() {
    const bytes = [this.r, this.g, this.b, this.a].map((share) => Math.round(Math.max(0, Math.min(1, share)) * 255));
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
  },
});

/** Functions that run one after another, beside the script that adds them. */
export const ActionList = define('ActionList', (made) => Object.assign(made, { pending: [] }), {
  add(action) {
    if (typeof action !== 'function')
      throw new TypeError(`ActionList: an action must be a function, got ${typeof action}`);
    this.pending.push(action);
    this.task ??= task(async () => {
      while (this.pending.length) await this.pending.shift()();
      this.task = undefined;
    });
    return this;
  },
  delay(seconds) {
    return this.add(async () => wait(seconds));
  },
  isEmpty() {
    return !this.task;
  },
  clear() {
    this.task?.cancel();
    [this.pending, this.task] = [[], undefined];
  },
});
