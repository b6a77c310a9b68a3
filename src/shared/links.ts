/** What a program is sure to import, and what it exports. */
export interface Links {
  /** `names` are the exports that it needs. With `passesOn`, it exports all of that module's. */
  readonly imports: readonly { name: string; line: number; names: readonly string[]; passesOn?: boolean }[];
  readonly exports: readonly string[];
}
