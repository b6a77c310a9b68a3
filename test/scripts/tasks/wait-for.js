// waitFor gives up after its time, or ends with the event.
print(waitFor('x', 1), time()); // expect: undefined 1
after(1, () => {
  broadcast('x');
});
print(waitFor('x', 5), time()); // expect: true 2
