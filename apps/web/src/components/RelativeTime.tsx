import type { ReactNode } from "react";
import { create } from "zustand";
import { age, fullTime } from "@/lib/format";

const useClock = create(() => Date.now());
setInterval(() => useClock.setState(Date.now()), 30_000);

export function RelativeTime({ time, className }: { time: string; className?: string }): ReactNode {
  const now = useClock();
  return (
    <time dateTime={time} title={fullTime(time)} className={className}>
      {age(time, now)}
    </time>
  );
}
