
// Search, sorting and the map's answers. The page reads without them.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
all('.scripted').forEach(element => { element.hidden = false; });

function searchAndSort(table) {
  const rows = all('tbody tr', table);
  document.getElementById('find').addEventListener('input', event => {
    const sought = event.target.value.trim().toLowerCase();
    rows.forEach(row => { row.hidden = !row.cells[0].textContent.toLowerCase().includes(sought); });
    document.getElementById('found').textContent =
      `${rows.filter(row => !row.hidden).length} of ${rows.length} rows`;
  });

  const words = new Intl.Collator('en', {numeric: true});
  all('thead th', table).forEach(heading => heading.addEventListener('click', () => {
    const {by, part} = heading.dataset;
    const isText = by === 'name' || by === 'label';
    const cell = by ? '.' + by : `[data-part="${part}"]`;
    const text = row => row.querySelector(cell)?.lastChild?.textContent ?? '';
    const key = row => isText ? text(row) : parseFloat(text(row).replaceAll(',', '')) || 0;
    const before = heading.getAttribute('aria-sort');
    const ascending = before ? before === 'descending' : !part;
    all('thead th', table).forEach(other => other.removeAttribute('aria-sort'));
    heading.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
    const compare = isText ? words.compare : (a, b) => a - b;
    const sorted = rows.map(row => [key(row), row])
      .sort((a, b) => (ascending ? 1 : -1) * compare(a[0], b[0]));
    table.tBodies[0].append(...sorted.map(pair => pair[1]));
  }));
}

function lightAndAnswer(map) {
  const svg = map.querySelector('svg');
  const buttons = all('.key button', map);
  const named = (kind, value) => buttons.find(button => button.dataset[kind] === value);
  const dots = all('circle', map).map(circle => ({
    circle,
    lit: true,
    shares: new Map(circle.dataset.shares.split(' ').filter(Boolean).map(pair => pair.split(':'))),
  }));

  // A chosen part colours every dot by its share; a chosen class keeps its dots' colours.
  buttons.forEach(button => button.addEventListener('click', () => {
    const on = button.getAttribute('aria-pressed') !== 'true';
    buttons.forEach(other => other.setAttribute('aria-pressed', on && other === button));
    const {part, mark} = on ? button.dataset : {};
    const strength = dot =>
      part ? Number(dot.shares.get(part) ?? 0) : Number(!mark || dot.circle.dataset.mark === mark);
    const most = Math.max(1, ...dots.map(strength));
    const colour = part ? getComputedStyle(button).getPropertyValue('--colour') : '';
    dots.forEach(dot => {
      dot.lit = strength(dot) > 0;
      dot.circle.classList.toggle('faded', !dot.lit);
      dot.circle.style.fill = dot.lit ? colour : '';
      dot.circle.style.opacity = dot.lit ? 0.15 + 0.85 * strength(dot) / most : '';
    });
    dots.filter(dot => dot.lit).sort((a, b) => strength(a) - strength(b))
      .forEach(dot => svg.insertBefore(dot.circle, svg.querySelector('text')));
  }));

  // The nearest lit dot answers, so that a finger need not hit it.
  const answer = event => {
    const at = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(svg.getScreenCTM().inverse());
    const distance = ({circle}) =>
      Math.hypot(circle.cx.baseVal.value - at.x, circle.cy.baseVal.value - at.y);
    const lit = dots.filter(dot => dot.lit);
    if (lit.length === 0) {
      return;
    }
    const {circle, shares} = lit.reduce((a, b) => distance(b) < distance(a) ? b : a);
    svg.querySelector('.chosen')?.classList.remove('chosen');
    circle.classList.add('chosen');
    const label = circle.dataset.mark && named('mark', circle.dataset.mark).lastChild.textContent;
    const mix = [...shares].map(([part, share]) => `${named('part', part).textContent} (${share}%)`);
    document.getElementById('answer').textContent =
      `${circle.dataset.name}${label ? ` (${label})` : ''}: ${mix.join(', ') || 'no atom'}`;
  };
  svg.addEventListener('click', answer);
  svg.addEventListener('mousemove', answer);
}

all('#amounts').forEach(searchAndSort);
all('.map').forEach(lightAndAnswer);
