import clsx from "clsx";
import type { ReactNode } from "react";
import { instance } from "@/lib/api/instance";
import { strength } from "./strength";

const words = ["Too short", "Weak", "Fair", "Good", "Strong"];
const colours = ["", "bg-danger", "bg-warning", "bg-success", "bg-success"];

/** Advice only: the server takes any password of the right length. */
export function StrengthMeter({ password, known }: { password: string; known: string[] }): ReactNode {
  const { minPasswordLength, maxPasswordLength } = instance.limits;
  const short = [...password].length < minPasswordLength;
  const level = short ? 0 : strength(password.slice(0, maxPasswordLength), known);
  return (
    <>
      <div aria-hidden className="flex gap-1 pt-0.5 pb-1.5">
        {[1, 2, 3, 4].map((step) => (
          <span
            key={step}
            className={clsx("h-1 flex-1 rounded-full transition", step <= level ? colours[level] : "bg-border")}
          />
        ))}
      </div>
      <p className="flex justify-between gap-3">
        {short ? `At least ${minPasswordLength} characters.` : level < 3 && "Try a few unrelated words."}
        <span aria-live="polite" className="ms-auto font-semibold text-text">
          {password && words[level]}
        </span>
      </p>
    </>
  );
}
