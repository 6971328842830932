import { useEffect } from "react";
import { instance } from "@/lib/api/instance";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · ${instance.name}`;
  }, [title]);
}
