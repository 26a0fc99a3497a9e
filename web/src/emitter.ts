/** Tells its listeners of a change, at once and in the order of their subscribing. */
export class Emitter<Details extends unknown[] = []> {
  private readonly listeners = new Set<(...details: Details) => void>();

  /** Returns the function that ends the subscription. */
  subscribe(listener: (...details: Details) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  notify(...details: Details): void {
    for (const listener of this.listeners) listener(...details);
  }
}
