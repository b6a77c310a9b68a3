// A script reads its own writes at once, and a whole field changes in no time.
// stage: { fields: { grass: { columns: 4, rows: 3, cellSize: 10, fill: 2 }, mud: { columns: 1, rows: 2, cellSize: 50, values: [7, 8] } } }
// actor: { x: 15, y: 15 }
print(getField('grass'), getField('grass', 40, 0), getField('grass', -1, 0), getField('mud', 0, 50)); // expect: 2 0 0 8
setField('grass', 5);
changeField('grass', 1.5);
changeField('grass', 1, 0, 0);
print(getField('grass', 10, 19.9), getField('grass', 0, 0), getField('mud'), sumField('grass')); // expect: 6.5 3 7 29.5
print(takeField('grass', 4), takeField('grass', 4), takeField('grass', 4), getField('grass')); // expect: 4 2.5 0 0
growField('grass', 1, 2.5);
print(getField('grass'), getField('grass', 0, 0), getField('grass', 39, 29)); // expect: 1 3 2.5
fillField('grass', 0);
setField('grass', 32, 0, 0);
decayField('grass', 0.5);
diffuseField('grass', 0.5);
print(getField('grass', 0, 0), getField('grass'), getField('grass', 35, 0), sumField('grass'), time()); // expect: 13 1 0 16 0
randomizeField('grass', 3, 4);
print(sumField('grass') > 36, sumField('grass') < 48, getField('grass') !== getField('grass', 0, 0)); // expect: true true true
teleport(40, 0);
print(takeField('grass', 1)); // expect: 0
setField('grass', 1); // fault: setField: 40, 0 is outside the field "grass", which runs from 0, 0 up to 40, 30
