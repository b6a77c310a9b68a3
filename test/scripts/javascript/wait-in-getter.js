// A getter cannot wait.
const o = {
  get x() {
    return move(1); // fault: /in a getter/
  },
};
