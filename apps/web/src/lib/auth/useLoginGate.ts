import { useLocation, useNavigate } from "react-router";
import { paths } from "@/lib/paths";
import { myId } from "./me";

/** Wraps an action that needs a login, so that it takes a visitor to the login page instead. */
export function useLoginGate(): (action: () => void) => () => void {
  const navigate = useNavigate();
  const location = useLocation();
  return (action) => () => (myId() ? action() : void navigate(paths.login(location)));
}
