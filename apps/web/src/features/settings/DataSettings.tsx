import type { ReactNode } from "react";
import { DeleteAccount } from "./DeleteAccount";
import { ExportArchive } from "./ExportArchive";

export function DataSettings(): ReactNode {
  return (
    <>
      <ExportArchive />
      <DeleteAccount />
    </>
  );
}
