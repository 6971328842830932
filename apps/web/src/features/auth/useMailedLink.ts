import { useLocation, useNavigate } from "react-router";
import { meQuery } from "@/lib/auth/me";
import { holdPage } from "@/lib/auth/session";
import { queryClient } from "@/lib/cache/queryClient";

type MailedLink = { token: string; spent: boolean; spend: (request: Promise<unknown>) => Promise<void> };

/** Spending the token may end this browser's session, which reloads the page. So the history entry remembers it. */
export function useMailedLink(): MailedLink {
  const { pathname, search, state } = useLocation();
  const navigate = useNavigate();

  function markSpent(): void {
    navigate(pathname, { replace: true, state: { spent: true } });
    queryClient.invalidateQueries({ queryKey: meQuery.queryKey });
  }

  return {
    token: new URLSearchParams(search).get("token")?.trim() ?? "",
    spent: state?.spent === true,
    spend: (request) => holdPage(request.then(markSpent)),
  };
}
