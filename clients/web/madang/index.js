// The Madang client for browsers. docs/web.md is its manual.

export {Client, deviceLogin, newDeviceSecret} from './client.js';
export {Content, MONEY, clientField, fetchContent} from './content.js';
export * from './directions.js';
export {call} from './gateway.js';
export {GameMap} from './map.js';
export {colorRuns, withoutColors} from './markup.js';
export {isOpen, markOf, takersOf} from './quests.js';
export {Refusal} from './refusal.js';
