// An action list runs its steps in order, once its maker waits.
import { ActionList } from 'stagecue/types';
ActionList()
  .add(async () => move(100))
  .delay(1)
  .add(() => print(time())); // expect 2: 2
print('first'); // expect 1: first
