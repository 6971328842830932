import type { ReactNode } from "react";
import { TextInput } from "@/components/TextField";
import { fieldError } from "@/lib/api/error";

type Props = { password: string; onChange: (password: string) => void; error: unknown; label?: string };

/** The part of a form that proves, before a grave change, that the account's owner is here. */
export function ConfirmIdentity({ password, onChange, error, label = "Your password" }: Props): ReactNode {
  return (
    <TextInput
      label={label}
      type="password"
      autoComplete="current-password"
      required
      value={password}
      error={fieldError(error, "password")}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
