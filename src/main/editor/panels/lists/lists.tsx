import type { ReactNode } from 'react';
import { arrange, useWorkspace } from '../../model/workspace.ts';
import { Tabs } from '../controls/tabs.tsx';
import { ActorList } from './actor-list.tsx';
import { FileList } from './file-list.tsx';
import { SearchList } from './search-list.tsx';

const LISTS = { Actors: ActorList, Files: FileList, Search: SearchList };

export function Lists(): ReactNode {
  const list = useWorkspace((state) => state.list);
  const List = LISTS[list];
  return (
    <div className="card">
      <Tabs names={Object.keys(LISTS) as (typeof list)[]} chosen={list} onChoose={(name) => arrange({ list: name })} />
      <List />
    </div>
  );
}
