while (true) {
  const customer = waitFor('customer');
  // The question closes if the customer walks away.
  const answer = race(
    () => ask('Fresh bread! Will you have some?', ['Yes, please', 'Not today']),
    () => {
      while (nearby(110).includes(customer)) wait(0.2);
    },
  );
  if (answer === 'Yes, please') {
    send(customer, 'bread');
    customer.say('I feel much better.');
  } else {
    say('Mind the slime, then.');
  }
}
