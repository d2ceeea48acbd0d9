/** Each is a label and its value. */
export function Facts({ of }: { of: string[][] }) {
  return (
    <dl class="ledger">
      {of.map(([label, fact]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{fact}</dd>
        </div>
      ))}
    </dl>
  );
}
