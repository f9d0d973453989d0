import {Refusal, call, fetchContent} from '../madang/index.js';

const SERVICES = {
  inventory: 'madang.inventory.v1.InventoryService',
  operations: 'madang.operations.v1.OperationsService',
  overview: 'madang.overview.v1.OverviewService',
  quest: 'madang.quest.v1.QuestService',
  support: 'madang.support.v1.SupportService',
};

/**
 * Only for what the page shows: the services judge the token at every call.
 * @param {string} token
 * @returns {{sub: string, role: string}}
 */
function claimsOf(token) {
  const bytes = atob(token.split('.')[1].replaceAll('-', '+').replaceAll('_', '/'));
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
}

/** An operator's token, which is kept nowhere but here, and the calls made with it. */
export class Session {
  #token;
  #onEnd;

  /**
   * Rejects with a Refusal unless this port takes `token` as a service token.
   * @param {string} token
   * @param {(why: Refusal) => void} onEnd Called when the token stops working.
   */
  static async open(token, onEnd) {
    if (!/^[\w.-]+$/.test(token)) throw new Refusal('TOKEN_INVALID', 'that is not a token');
    await call(location.origin, `${SERVICES.overview}/ListRooms`, {pageSize: 1}, token);
    return new Session(token, onEnd, await fetchContent(location.origin, token));
  }

  /**
   * @private
   * @param {string} token
   * @param {(why: Refusal) => void} onEnd
   * @param {import('../madang/index.js').Content} content
   */
  constructor(token, onEnd, content) {
    const {sub, role} = claimsOf(token);
    this.#token = token;
    this.#onEnd = onEnd;
    this.name = sub;
    this.readOnly = role === 'reader';
    this.content = content;
  }

  /**
   * @param {keyof typeof SERVICES} service
   * @param {string} method
   */
  async call(service, method, request = {}) {
    try {
      return await call(location.origin, `${SERVICES[service]}/${method}`, request, this.#token);
    } catch (why) {
      if (why instanceof Refusal && why.reason?.startsWith('TOKEN_')) this.#onEnd(why);
      throw why;
    }
  }

  /** Takes up the server's content, if it has changed. */
  async refreshContent() {
    this.content = await fetchContent(location.origin, this.#token, this.content);
  }
}
