import { ChevronDown } from "lucide-react";
import { type ReactNode, useId } from "react";

type Props<T> = { label: string; value: T; options: [value: T, words: string][]; onChange: (value: T) => void };

export function Select<T extends string>({ label, value, options, onChange }: Props<T>): ReactNode {
  const id = useId();
  return (
    <div className="space-y-1.5">
      <label htmlFor={id} className="block font-semibold text-sm">
        {label}
      </label>
      <div className="relative">
        <select
          id={id}
          value={value}
          onChange={(event) => onChange(event.target.value as T)}
          className="block h-11.5 w-full appearance-none rounded-field border border-outline bg-surface ps-3 pe-8 -outline-offset-1"
        >
          {options.map(([option, words]) => (
            <option key={option} value={option}>
              {words}
            </option>
          ))}
        </select>
        <ChevronDown
          aria-hidden
          size={18}
          className="pointer-events-none absolute inset-y-0 end-3 my-auto text-muted"
        />
      </div>
    </div>
  );
}
