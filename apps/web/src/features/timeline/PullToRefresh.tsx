import { ArrowDown } from "lucide-react";
import { type ReactNode, type TouchEvent, useRef, useState } from "react";
import { Spinner } from "@/components/Spinner";

const enough = 56;

/** Refreshes when a finger drags its content down from the top of the page. */
export function PullToRefresh(props: { onRefresh: () => Promise<unknown>; children: ReactNode }): ReactNode {
  const from = useRef<number>(undefined);
  const [pull, setPull] = useState(0);
  const [busy, setBusy] = useState(false);

  function start({ touches, target, currentTarget }: TouchEvent): void {
    const mine = scrollY <= 0 && touches.length === 1 && currentTarget.contains(target as Node);
    from.current = mine ? touches[0]?.clientY : undefined;
  }

  function pullAt({ changedTouches }: TouchEvent): number {
    if (from.current === undefined) return 0;
    return Math.max(0, Math.min(80, ((changedTouches[0]?.clientY ?? 0) - from.current) / 2));
  }

  // After a quick pull the last moves have not been drawn, so this asks the finger and not the state.
  function end(event: TouchEvent): void {
    setPull(0);
    if (pullAt(event) < enough) return;
    setBusy(true);
    props.onRefresh().finally(() => setBusy(false));
  }

  return (
    <div
      data-pull
      onTouchStart={start}
      onTouchMove={(event) => setPull(pullAt(event))}
      onTouchEnd={end}
      onTouchCancel={() => setPull(0)}
    >
      <div
        style={{ height: busy ? enough : pull }}
        className={`grid place-content-center overflow-hidden text-accent ${pull ? "" : "transition-[height]"}`}
      >
        {busy ? <Spinner /> : <ArrowDown className={`transition ${pull < enough ? "" : "rotate-180"}`} />}
      </div>
      {props.children}
    </div>
  );
}
