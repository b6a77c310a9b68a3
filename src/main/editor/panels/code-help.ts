import { type Extension, RangeSet, StateEffect, StateField } from '@codemirror/state';
import { type EditorView, gutter, GutterMarker, keymap } from '@codemirror/view';
import { h } from '../../code/element.ts';

const dot = new (class extends GutterMarker {
  override toDOM(): Node {
    return h('span', { class: 'breakpoint' }, '●');
  }
})();
const toggle = StateEffect.define<number>();

export function toggleBreakpoint(view: EditorView, position = view.state.selection.main.head): boolean {
  view.dispatch({ effects: toggle.of(view.state.doc.lineAt(position).from) });
  return true;
}

/** A gutter of breakpoints that follow their lines through edits. A click, or F9, toggles one. */
export function breakpointGutter(lines: readonly number[], onChange: (lines: number[]) => void): Extension {
  const field = StateField.define<RangeSet<GutterMarker>>({
    create: ({ doc }) =>
      RangeSet.of(
        lines.filter((line) => line <= doc.lines).map((line) => dot.range(doc.line(line).from)),
        true,
      ),
    update(old, { changes, effects, state: { doc }, docChanged }) {
      const toggled = effects.find((effect) => effect.is(toggle))?.value;
      if (toggled === undefined && !docChanged) return old;
      const starts = new Set<number>();
      old.between(0, changes.length, (from) => void starts.add(doc.lineAt(changes.mapPos(from, 1)).from));
      if (toggled !== undefined && !starts.delete(toggled)) starts.add(toggled);
      queueMicrotask(() => onChange([...starts].map((start) => doc.lineAt(start).number)));
      return RangeSet.of(
        [...starts].map((start) => dot.range(start)),
        true,
      );
    },
  });
  return [
    field,
    keymap.of([{ key: 'F9', run: (view) => toggleBreakpoint(view) }]),
    gutter({
      class: 'cm-breakpoints',
      markers: ({ state }) => state.field(field),
      domEventHandlers: { mousedown: (view, line) => toggleBreakpoint(view, line.from) },
    }),
  ];
}
