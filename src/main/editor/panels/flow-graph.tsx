import {
  Background,
  type Edge,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  useNodesInitialized,
  useReactFlow,
  useUpdateNodeInternals,
} from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { type Declaration, nameOf, type Project, type Wire } from '../document/project.ts';
import { referent } from '../document/references.ts';
import { addWire } from '../document/scene-edits.ts';
import { fired, session } from '../model/session.ts';
import { edit, useEditor } from '../model/store.ts';

type Box = Node<{ actor: string | number; title: string; declaration: Declaration }>;

/** Counted in pulses, so that a wire lights up however late the next picture comes. */
const GLOW_PULSES = 6;
const MOST_BOXES = 300;
const FEW_BOXES = 6;

function BoxView({ id, data: { title, declaration } }: NodeProps<Box>): ReactNode {
  const remeasure = useUpdateNodeInternals();
  useEffect(() => remeasure(id), [declaration.inputs.join(), declaration.outputs.join()]);
  return (
    <div className="box">
      <b>{title}</b>
      <div className="ports">
        <div>
          {declaration.inputs.map((port) => (
            <div key={port} className="port">
              <Handle type="target" position={Position.Left} id={port} />
              {port}
            </div>
          ))}
        </div>
        <div>
          {declaration.outputs.map((port) => (
            <div key={port} className="port out">
              {port}
              <Handle type="source" position={Position.Right} id={port} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

/** Frames the graph afresh once a new box has been measured. */
function FollowNewBoxes({ ids }: { ids: readonly string[] }): ReactNode {
  const [{ fitView }, isMeasured, seen] = [useReactFlow(), useNodesInitialized(), useRef(ids)];
  useEffect(() => {
    if (!isMeasured) return;
    const fresh = ids.filter((id) => !seen.current.includes(id));
    seen.current = ids;
    // Many boxes cannot all be read at once, so then only the new ones are framed.
    if (fresh.length)
      void fitView({ maxZoom: 1, nodes: ids.length > FEW_BOXES ? fresh.map((id) => ({ id })) : undefined });
  }, [ids.join(), isMeasured]);
  return null;
}

const nodeTypes = { box: BoxView };

/** A box for each component that has a port, with those that mostly send placed first. */
function boxesOf({ scene, ids }: Project, declarations: Declaration[]): Box[] {
  const boxes = (scene.actors ?? []).flatMap((spec, index) =>
    declarations
      .filter(({ name, inputs, outputs }) => spec.components?.[name] && inputs.length + outputs.length)
      .map((declaration) => {
        const name = nameOf(scene, index);
        return {
          id: `${ids[index]} ${declaration.name}`,
          data: {
            actor: referent(scene, name) === index ? name : index,
            title: `${name} · ${declaration.name}`,
            declaration,
          },
        };
      }),
  );
  const sends = ({ data }: (typeof boxes)[number]): number => Number(/Trigger|Timer/.test(data.declaration.name));
  return boxes
    .sort((a, b) => sends(b) - sends(a))
    .slice(0, MOST_BOXES)
    .map((box, i) => ({
      ...box,
      type: 'box',
      ariaLabel: box.data.title,
      position: { x: (i % 2) * 260, y: Math.floor(i / 2) * 100 },
    }));
}

const describe = ({ from, to }: Wire): string => `${from.actor} ${from.output} → ${to.actor} ${to.input}`;
const removeWire = (index: number): void => edit(({ scene }) => scene.wires!.splice(index, 1));

export function FlowGraph(): ReactNode {
  const state = useEditor();
  const { scene, ids, stage, pulse } = state;
  const boxes = useMemo(() => boxesOf(state, stage?.components ?? []), [scene, stage, session.revision]);
  /** What the graph library has changed: where a box was dragged, and its measured size. */
  const [layout, setLayout] = useState<Record<string, Partial<Box>>>({});
  const [ends, setEnds] = useState({ outputs: '', inputs: '' });
  const wires = scene.wires ?? [];
  const idOf = ({ actor, component }: Wire['from' | 'to']): string => `${ids[referent(scene, actor)]} ${component}`;
  const edges = wires.map(({ from, to }, index): Edge => {
    const sender = nameOf(scene, referent(scene, from.actor));
    const lit = pulse - (fired.get(JSON.stringify([sender, from.component, from.output])) ?? -Infinity) <= GLOW_PULSES;
    return {
      id: String(index),
      source: idOf(from),
      sourceHandle: from.output,
      target: idOf(to),
      targetHandle: to.input,
      animated: lit,
      className: lit ? 'lit' : '',
      ariaLabel: describe(wires[index]),
    };
  });
  const connect = (source: string, output: string, target: string, input: string): void => {
    const [from, to] = [source, target]
      .map((id) => boxes.find((box) => box.id === id)?.data)
      .map((data) => data && { actor: data.actor, component: data.declaration.name });
    if (from && to) edit((draft) => addWire(draft.scene, { from: { ...from, output }, to: { ...to, input } }));
  };
  if (!boxes.length && !wires.length)
    return <p className="empty">Give actors components that have inputs or outputs, and wire them together here.</p>;
  return (
    <div className="flow">
      <div className="graph">
        <ReactFlow
          nodes={boxes.map((box) => ({ ...box, ...layout[box.id] }))}
          edges={edges}
          nodeTypes={nodeTypes}
          fitView
          minZoom={0.25}
          fitViewOptions={{ maxZoom: 1 }}
          deleteKeyCode={null}
          onNodesChange={(changes) =>
            setLayout((old) => {
              const next = { ...old };
              for (const change of changes) {
                if (change.type === 'position' && change.position)
                  next[change.id] = { ...next[change.id], position: change.position };
                if (change.type === 'dimensions') next[change.id] = { ...next[change.id], measured: change.dimensions };
              }
              return next;
            })
          }
          onConnect={({ source, sourceHandle, target, targetHandle }) =>
            connect(source, sourceHandle!, target, targetHandle!)
          }
        >
          <Background />
          <FollowNewBoxes ids={boxes.map(({ id }) => id)} />
        </ReactFlow>
      </div>
      <div className="wires">
        {(['outputs', 'inputs'] as const).map((side) => (
          <select
            key={side}
            aria-label={side === 'outputs' ? 'From output' : 'To input'}
            value={ends[side]}
            onChange={({ target }) => setEnds({ ...ends, [side]: target.value })}
          >
            <option value="">{side === 'outputs' ? 'From output…' : 'To input…'}</option>
            {boxes.flatMap(({ id, data }) =>
              data.declaration[side].map((port) => (
                <option key={`${id}/${port}`} value={`${id}/${port}`}>{`${data.title} · ${port}`}</option>
              )),
            )}
          </select>
        ))}
        <button
          disabled={!ends.outputs || !ends.inputs}
          onClick={() =>
            connect(...([...ends.outputs.split('/'), ...ends.inputs.split('/')] as Parameters<typeof connect>))
          }
        >
          Connect
        </button>
        {wires.map((wire, index) => (
          <button key={index} aria-label={`Remove the wire ${describe(wire)}`} onClick={() => removeWire(index)}>
            ✕ {describe(wire)}
          </button>
        ))}
      </div>
    </div>
  );
}
