// stage: { parameters: { wolves: { value: 50, range: [0, 200] }, rate: 0.5 } }
print(getParameter('wolves'), getParameter('rate')); // expect: 50 0.5
getParameter('wolfes'); // fault: getParameter: the stage has no parameter "wolfes" (did you mean "wolves"?)
