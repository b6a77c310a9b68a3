/** The properties that stand for attributes. */
export interface Reflected {
  src: string | null;
  exercise: string | null;
  /** True for every script, or the names of actors. */
  editable: string | boolean;
  autoplay: boolean;
  keep: boolean;
  commands: string | null;
  maxCommands: string | number | null;
  maxDescendants: string | number | null;
  seed: string | number | null;
  lua: string | null;
  workerUrl: string | null;
  theme: string | null;
  language: string | null;
}

const TEXTS = [
  'src',
  'exercise',
  'commands',
  'maxCommands',
  'maxDescendants',
  'seed',
  'lua',
  'workerUrl',
  'theme',
  'language',
];
const FLAGS = ['editable', 'autoplay', 'keep'];

export function defineReflected(prototype: HTMLElement): void {
  for (const property of [...TEXTS, ...FLAGS]) {
    const name = property.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    Object.defineProperty(prototype, property, {
      configurable: true,
      get(this: HTMLElement) {
        if (TEXTS.includes(property)) return this.getAttribute(name);
        return (property === 'editable' && this.getAttribute(name)) || this.hasAttribute(name);
      },
      set(this: HTMLElement, value: string | number | boolean | null | undefined) {
        if (value === null || value === undefined || value === false) this.removeAttribute(name);
        else this.setAttribute(name, value === true ? '' : String(value));
      },
    });
  }
}

/** A property that was set before the element was defined hides the class's own, so it is set again. */
export function adoptEarlyProperties(element: HTMLElement): void {
  for (const property of [...TEXTS, ...FLAGS, 'speed', 'words', 'source']) {
    if (!Object.hasOwn(element, property)) continue;
    const value: unknown = Reflect.get(element, property);
    Reflect.deleteProperty(element, property);
    Reflect.set(element, property, value);
  }
}
