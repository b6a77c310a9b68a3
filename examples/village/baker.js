while (true) {
  const customer = waitFor('customer');
  if (ask('Fresh bread! Will you have some?', ['Yes, please', 'Not today']) === 'Yes, please') {
    send(customer, 'bread');
    customer.say('I feel much better.');
  } else {
    say('Mind the slime, then.');
  }
}
