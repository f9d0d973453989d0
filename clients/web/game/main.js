// The title screen, and who this browser is.

import {Client, Refusal, deviceLogin, newDeviceSecret} from '../madang/index.js';
import {startGame} from './game.js';
import {part} from './ui/dom.js';
import {sentenceOf} from './ui/notices.js';
import {paintTitle} from './ui/title.js';

// Each `?player=NAME` is another player in the same browser.
const storageKey = `madang ${new URLSearchParams(location.search).get('player') ?? ''}`.trim();
/** @type {{secret: string, name?: string}} */
const saved = JSON.parse(localStorage.getItem(storageKey) ?? 'null') ?? {secret: newDeviceSecret()};

const nameInput = /** @type {HTMLInputElement} */ (part('title-name'));
const playButton = /** @type {HTMLButtonElement} */ (part('title-play'));

/** @param {string} name */
async function play(name) {
  playButton.disabled = true;
  try {
    const server = location.origin;
    const client = await Client.start({server, login: deviceLogin(server, saved.secret), name});
    localStorage.setItem(storageKey, JSON.stringify({...saved, name}));
    part('title').remove();
    part('game').hidden = false;
    startGame(client, saved.secret);
    // For trying the library in the browser's console.
    Object.assign(window, {client});
  } catch (why) {
    if (!(why instanceof Refusal)) throw why;
    part('title-problem').textContent = sentenceOf(why);
    playButton.disabled = false;
  }
}

paintTitle();
part('title').onsubmit = (event) => {
  event.preventDefault();
  play(nameInput.value.trim());
};
nameInput.value = saved.name ?? '';
if (saved.name) play(saved.name);
