import { type ReactNode, useEffect, useRef } from "react";
import { Button, buttonLook } from "@/components/Button";
import { toast } from "@/components/Toast";
import { instance } from "@/lib/api/instance";
import { useMe } from "@/lib/auth/me";

export function RecoveryCodes({ codes, onDone }: { codes: string[]; onDone: () => void }): ReactNode {
  const { handle } = useMe();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const text = `Recovery codes for @${handle} on ${instance.name}\n\n${codes.join("\n")}\n`;

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      toast("Codes copied");
    } catch {
      toast("This browser won’t copy them. Download them instead");
    }
  }

  return (
    <>
      <div>
        <h3 ref={heading} tabIndex={-1} className="font-semibold outline-none">
          Save your recovery codes
        </h3>
        <p className="text-muted text-sm">If you lose your app, each one logs you in once. You won’t see them again.</p>
      </div>
      <ul
        aria-label="Recovery codes"
        className="grid gap-x-6 gap-y-1.5 rounded-card bg-fill p-4 text-center tablet:grid-cols-2"
      >
        {codes.map((code) => (
          <li key={code}>
            <code>{code}</code>
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap gap-2">
        <Button variant="secondary" onClick={copy}>
          Copy
        </Button>
        <a
          download="recovery-codes.txt"
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`}
          className={buttonLook({ variant: "secondary" })}
        >
          Download
        </a>
        <Button onClick={onDone}>I’ve saved them</Button>
      </div>
    </>
  );
}
