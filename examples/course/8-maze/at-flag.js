globalThis.atFlag = () => {
  const flag = find('flag');
  return self.x === flag.x && self.y === flag.y;
};
