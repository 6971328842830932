import { type ReactNode, useId } from "react";

type Props<T> = { label: string; value: T; options: [value: T, words: string][]; onChange: (value: T) => void };

export function Select<T extends string>({ label, value, options, onChange }: Props<T>): ReactNode {
  const id = useId();
  return (
    <div className="space-y-1.5">
      <label htmlFor={id} className="block font-semibold text-sm">
        {label}
      </label>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(event.target.value as T)}
        className="block h-11.5 w-full rounded-field border border-outline bg-surface px-3 -outline-offset-1"
      >
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}
