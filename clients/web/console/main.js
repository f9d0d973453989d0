// Signing in, and which page the address shows.

import {el, fill, part} from '../game/ui/dom.js';
import {contentPage} from './content/page.js';
import {playersPage} from './player/page.js';
import {roomsPage} from './rooms/page.js';
import {Session} from './session.js';
import {explain} from './ui.js';

/**
 * `signal` aborts when the page is left. `subject` is what follows the page's name in the address.
 * @typedef {(session: Session, signal: AbortSignal, subject: string) => HTMLElement} Page
 */
/** @type {Map<string, Page>} */
const PAGES = new Map([
  ['rooms', roomsPage],
  ['players', playersPage],
  ['content', contentPage],
]);

const tokenInput = /** @type {HTMLInputElement} */ (part('token'));
/** @type {Session | undefined} */
let session;
let visit = new AbortController();

function show() {
  visit.abort();
  visit = new AbortController();
  part('sign-in').hidden = Boolean(session);
  part('bar').hidden = !session;
  document.querySelector('dialog')?.remove();
  const [[name, subject] = ['', '']] = new URLSearchParams(location.hash.slice(1));
  const shown = PAGES.has(name) ? name : 'rooms';
  for (const link of part('bar').querySelectorAll('a')) {
    link.setAttribute('aria-current', `${link.hash === `#${shown}`}`);
  }
  fill(part('operator'), session?.name, session?.readOnly && el('span.tag', 'read-only'));
  fill(part('page'), session && PAGES.get(shown)?.(session, visit.signal, subject));
}

/** @param {unknown} [why] */
function signOut(why) {
  session = undefined;
  part('sign-in-problem').textContent = why ? explain(why) : '';
  show();
  tokenInput.focus();
}

part('sign-in').onsubmit = async (event) => {
  event.preventDefault();
  const token = tokenInput.value.trim();
  tokenInput.value = '';
  try {
    session = await Session.open(token, signOut);
  } catch (why) {
    return signOut(why);
  }
  show();
};
part('sign-out').onclick = () => signOut();
addEventListener('hashchange', show);
