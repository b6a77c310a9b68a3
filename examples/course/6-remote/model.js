on('key', (key) => {
  if (key === 'left' || key === 'right' || key === 'up' || key === 'down') {
    step(key);
  }
});
