/** The server's no, or its silence. Programs read `reason`, and people read `message`. */
export class Refusal extends Error {
  /**
   * @param {string} reason Such as "OUT_OF_REACH". "UNAVAILABLE" means that the outcome is unknown.
   * @param {string} message
   */
  constructor(reason, message) {
    super(message);
    this.name = 'Refusal';
    this.reason = reason;
  }
}
