// Parses the Prometheus text format, and derives rates and quantiles from two scrapes.

export class Reading {
  constructor(text) {
    this.time = Date.now() / 1000;
    this.series = [...text.matchAll(/^(\w+)(?:\{(.*)\})? (\S+)$/gm)].map(([, name, labels = "", value]) => ({
      name,
      labels: Object.fromEntries([...labels.matchAll(/(\w+)="(.*?)"/g)].map((pair) => pair.slice(1))),
      value: Number(value),
    })).filter((one) => !Number.isNaN(one.value));
  }

  all(name, labels = {}) {
    const wanted = Object.entries(labels);
    return this.series.filter((one) => one.name === name && wanted.every(([key, value]) => one.labels[key] === value));
  }

  sum(name, labels) {
    return this.all(name, labels).reduce((total, one) => total + one.value, 0);
  }

  rateSince(earlier, name) {
    return earlier ? (this.sum(name) - earlier.sum(name)) / (this.time - earlier.time) : null;
  }

  /** Estimates a quantile as Prometheus's histogram_quantile does. Returns null if there were no observations. */
  quantileSince(earlier, name, quantile) {
    if (!earlier) return null;
    const buckets = this.all(name).map(({ labels, value }) => ({
      bound: Number(labels.le),
      count: value - earlier.sum(name, labels),
    }));
    const rank = quantile * buckets.at(-1).count;
    if (rank <= 0) return null;
    const index = buckets.findIndex((bucket) => bucket.count >= rank);
    const [low, high] = [buckets[index - 1] ?? { bound: 0, count: 0 }, buckets[index]];
    if (!Number.isFinite(high.bound)) return low.bound;
    return low.bound + ((high.bound - low.bound) * (rank - low.count)) / (high.count - low.count);
  }
}
