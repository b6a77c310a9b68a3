export default class Tally {
  Add(value) {
    this.total += value;
    print('total', this.total);
  }
}
