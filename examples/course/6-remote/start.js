on('key', (key) => {
  if (key === 'right') {
    step(key);
  }
});
