import { useRef } from "preact/hooks";

export function OpenButton({ what, take }: { what: string; take(file: File): void }) {
  const chooser = useRef<HTMLInputElement>(null);
  const onChange = () => {
    const input = chooser.current as HTMLInputElement;
    if (input.files?.[0]) take(input.files[0]);
    // The same file may be chosen again after it has changed.
    input.value = "";
  };

  return (
    <>
      <button type="button" onClick={() => chooser.current?.click()}>
        Open<span class="unseen"> {what}</span>…
      </button>
      <input type="file" hidden ref={chooser} onChange={onChange} />
    </>
  );
}
