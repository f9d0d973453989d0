// What the nodes run, what their files hold, and the reload from one to the other.

import {button, el, fill} from '../../game/ui/dom.js';
import {Refusal} from '../../madang/index.js';
import {actionButton} from '../dialog.js';
import {Card, counted, empty, table, versionTag} from '../ui.js';
import {questGraph} from './graph.js';

/** @typedef {import('../types.js').ContentCheck} ContentCheck */
/** @typedef {import('../types.js').Fault} Fault */

const MOST_FAULTS_SHOWN = 500;

/** @param {Fault} fault */
const isError = ({severity}) => severity === 'SEVERITY_ERROR';

/**
 * What a reload would do.
 * @param {ContentCheck} check
 */
function verdict({faults = [], nodes = [], diskVersion}) {
  const errors = faults.filter(isError).length;
  if (errors > 0)
    return el(
      'p.verdict.bad',
      `The files have ${counted(errors, 'error')}. The game runs on as it was.`,
    );
  if (nodes.some(({failure}) => failure))
    return el('p.verdict.bad', 'Not every node could be checked.');
  if (nodes.some((each) => each.diskVersion !== diskVersion)) {
    return el('p.verdict.bad', 'The nodes have different files. Give them all the same ones.');
  }
  return nodes.every(({node}) => node.contentVersion === diskVersion)
    ? el('p.verdict.good', 'Every node runs what its files hold.')
    : el('p.verdict.warn', 'The files have changed, and are ready for a reload.');
}

/** @param {import('../types.js').NodeContent[]} nodes */
const versionTable = (nodes) =>
  table(
    ['Node', 'Runs', 'Its files'],
    nodes.map(({node, diskVersion, failure}) => [
      el('span', el('b', node.service), ' ', el('span.note', node.address)),
      versionTag(node.contentVersion ?? ''),
      diskVersion ? versionTag(diskVersion) : el('span.failed', failure || 'have errors'),
    ]),
    'No node answered.',
  );

/** @param {Fault[]} faults */
function faultList(faults) {
  if (faults.length === 0) return [empty('No errors and no warnings.')];
  const gravestFirst = [...faults.filter(isError), ...faults.filter((fault) => !isError(fault))];
  const more = faults.length - MOST_FAULTS_SHOWN;
  return [
    el(
      'ul',
      ...gravestFirst.slice(0, MOST_FAULTS_SHOWN).map((fault) => {
        const {file = '', line, cause} = fault;
        const place = el('code', file.split('/').slice(-2).join('/'), line ? `:${line}` : '');
        place.title = file;
        const tag = isError(fault) ? el('span.tag.bad', 'error') : el('span.tag.warn', 'warning');
        return el('li', el('p', tag, ' ', place), el('p', cause));
      }),
    ),
    more > 0 && el('p.note', `${more} more. madang check lists them all.`),
  ];
}

/**
 * @param {import('../session.js').Session} session
 * @returns {import('../dialog.js').Action}
 */
const reload = (session) => ({
  title: 'Reload the content',
  effect:
    'Every node checks its files, and all switch only if all are clean. Nobody is disconnected.',
  verb: 'Reload now',
  async run() {
    const {version, changed, complete} = await session
      .call('operations', 'ReloadContent')
      .catch((why) => {
        if (why.reason !== 'CONTENT_BROKEN') throw why;
        throw new Refusal(why.reason, 'nothing was reloaded, because of the errors under Faults');
      });
    if (!complete) return [el('p.failed', 'Some nodes did not switch. Reload again.')];
    return [
      el(
        'p',
        changed ? 'Every node now runs ' : 'Nothing had changed. Every node runs ',
        versionTag(version),
        '.',
      ),
    ];
  },
});

/** @type {import('../main.js').Page} */
export function contentPage(session) {
  const [versions, faults, graph] = ['Versions', 'Faults', 'Quest graph'].map(
    (name) => new Card(name),
  );
  const checkButton = button('', check, 'Check again');

  // Never polled: each check has every node read all of its files.
  async function check() {
    checkButton.disabled = true;
    await versions.load(async () => {
      /** @type {ContentCheck} */
      const found = await session.call('operations', 'CheckContent');
      versions.show(found, () => [verdict(found), versionTable(found.nodes ?? [])]);
      faults.show([found.faults], () => faultList(found.faults ?? []));
      graph.show([found.quests, found.diskVersion], () =>
        found.diskVersion
          ? questGraph(found.quests ?? [])
          : [empty('The graph is drawn from the files, once they have no errors.')],
      );
      await session.refreshContent();
    });
    checkButton.disabled = false;
  }

  const reloadButton = actionButton(session, 'Reload', () => reload(session), check);
  reloadButton.classList.add('primary');
  fill(versions.tools, checkButton, reloadButton);
  check();
  return el('div.column', el('div.pair', versions.element, faults.element), graph.element);
}
